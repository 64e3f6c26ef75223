#include "cli/correlators_ensemble.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/decay_constants.h"
#include "cli/correlators_field.h"
#include "core/log.h"
#include "core/progress.h"

namespace wcg::cli {
namespace {

void warn_of_other_tastes(const HadronSetup& setup, const Geometry& geometry) {
  for (const Momentum& momentum : setup.momenta) {
    bool is_beyond = false;
    for (int i = 0; i < time_direction; ++i)
      is_beyond |= 4 * std::abs(momentum[i]) > geometry.lattice()[i];
    if (!is_beyond) continue;
    log::warning(
        "for staggered quarks, the momentum {} lies beyond L/4, and gives another meson than the "
        "pion",
        fmt::join(momentum, ","));
  }
}

}  // namespace

CorrelatorEnsemble::CorrelatorEnsemble(const CorrelatorJob& job)
    : job_(job), store_(job.store_folder) {
  for (const QuarkPair& pair : job.setup.quark_pairs(static_cast<int>(job.actions.size())))
    pairs_.push_back({pair, job.actions[pair.quark], job.actions[pair.antiquark]});
  // A rank may get no file, but all of them take part in opening a context.
  if (!job.file_takers.is_alone()) open_context({});
  // A single file leaves the progress to its solver.
  std::optional<Progress> progress;
  if (job.files.size() > 1) progress.emplace("measuring");
  for (std::size_t done = 0; done < job.files.size();) {
    take_round(done);
    done += job.file_takers.size();
    if (progress)
      progress->update(static_cast<double>(done) / static_cast<double>(job.files.size()));
  }
  if (seen_.empty()) throw InputError("none of the {} files could be used", job.files.size());
  // For the report, should none of this rank's own files have counted.
  if (!geometry_ || geometry_->lattice() != lattice_) use_lattice(Geometry(lattice_));

  for (PairResults& results : pairs_) analyse(results);
}

void CorrelatorEnsemble::analyse(PairResults& results) const {
  std::vector<Hadrons> good;
  std::vector<HadronCorrelators> usual;
  for (const std::size_t i : chain_order(members_)) {
    const Hadrons& hadrons = results.files[i].hadrons;
    if (hadrons.converged()) usual.push_back(good.emplace_back(hadrons).correlators);
  }
  results.averaged = good.size();
  const Action& action = results.action;
  AnalysisOptions options = job_.analysis;
  if (open_) options.open_source_time = job_.setup.sources.front().time();
  results.mesons = analyse_mesons(good, job_.setup.mesons(action), results.pair.is_one_flavour(),
                                  action, options);
  if (!results.pair.is_one_flavour()) return;
  results.analysis = analyse_hadrons(usual, action, options);
  if (job_.decay_constants) {
    results.analysis.decay_constants =
        decay_constants(usual, results.analysis, action, job_.setup, options);
  }
}

bool CorrelatorEnsemble::converged() const {
  return std::ranges::all_of(
      pairs_, [](const PairResults& results) { return results.averaged == results.files.size(); });
}

ExitStatus CorrelatorEnsemble::status() const {
  if (!skipped_.empty() || propagator_lost_) return ExitStatus::bad_input;
  return converged() ? ExitStatus::done : ExitStatus::failed;
}

void CorrelatorEnsemble::take_round(std::size_t first) {
  const Communicator& takers = job_.file_takers;
  const std::size_t own = first + takers.rank();
  // No other rank could warn about this one's file.
  if (!takers.is_first()) log::set_level(log::Level::warning);
  const FileOutcome outcome = own < job_.files.size() ? take_file(job_.files[own]) : FileOutcome{};
  if (!takers.is_first()) log::set_level(log::Level::off);
  const std::vector<FileOutcome> outcomes = gather_outcomes(outcome, takers);
  for (std::size_t i = 0; i < outcomes.size() && first + i < job_.files.size(); ++i) {
    record(job_.files[first + i], outcomes[i]);
  }
}

FileOutcome CorrelatorEnsemble::take_file(const std::string& file) {
  GaugeOptions options = job_.gauge;
  options.gauge = file;
  FileOutcome outcome;
  try {
    outcome.lattice = options.lattice();
    if (!members_.empty()) require_same_lattice(outcome.lattice, lattice_);
    outcome.options_at_fault = true;
    const Geometry geometry = options.reading.split.block_of(outcome.lattice);
    job_.setup.require_inside(geometry);
    const std::optional<FitRange>& range = job_.analysis.range;
    if (range) require_fit_range(*range, outcome.lattice[time_direction]);
    if (geometry != geometry_) use_lattice(geometry);
    outcome.options_at_fault = false;
    const LoadedGauge gauge = options.load();
    outcome.open = has_open_boundary(*gauge.field);
    if (!members_.empty()) require_same_boundary(outcome.open, open_);
    require_comparable_sources(outcome.open);
    outcome.member = {file, gauge.plaquette ? *gauge.plaquette : plaquette(*gauge.field).mean(),
                      gauge.sites};
    measure_field(job_, store_, *context_, file, gauge, outcome);
  } catch (const InputError& error) {
    outcome.problem = error.what();
  }
  return outcome;
}

void CorrelatorEnsemble::record(const std::string& file, const FileOutcome& outcome) {
  propagator_lost_ = propagator_lost_ || outcome.propagator_lost;
  bool fatal = job_.files.size() == 1;
  try {
    // An earlier file of the same round may have set the lattice by now.
    if (!members_.empty() && outcome.lattice != Extents{})
      require_same_lattice(outcome.lattice, lattice_);
    fatal = fatal || outcome.options_at_fault;
    if (!outcome.problem.empty()) throw InputError("{}", outcome.problem);
    if (!members_.empty()) require_same_boundary(outcome.open, open_);
  } catch (const InputError& error) {
    if (fatal) throw;
    log::error("skipping {}: {}", file, error.what());
    skipped_.push_back({file, error.what()});
    return;
  }
  lattice_ = outcome.lattice;
  open_ = outcome.open;
  members_.push_back(outcome.member);
  for (std::size_t i = 0; i < pairs_.size(); ++i) pairs_[i].files.push_back(outcome.pairs[i]);
  for (std::size_t i = 0; i < job_.actions.size(); ++i)
    log_outcome(outcome.pairs[i], job_.actions[i], job_.files.size() * job_.actions.size() > 1);
  const auto [first, is_new] = seen_.emplace(outcome.fingerprint, file);
  if (!is_new) {
    log::warning("{} holds the same field as {}, which makes the errors too small", file,
                 first->second);
  }
}

void CorrelatorEnsemble::open_context(const Communicator& ranks) {
  context_.emplace(job_.solve.open_context(job_.actions.front(), ranks)).warn_if_software();
}

void CorrelatorEnsemble::use_lattice(const Geometry& geometry) {
  if (!context_) open_context(geometry.ranks());
  if (!geometry_ && job_.actions.front().is_staggered()) warn_of_other_tastes(job_.setup, geometry);
  geometry_ = geometry;
}

// Beside an open boundary, each time slice has correlators of its own.
void CorrelatorEnsemble::require_comparable_sources(bool open) const {
  const std::vector<Source>& sources = job_.setup.sources;
  if (!open || std::ranges::count(sources, sources[0].time(), &Source::time) == std::ssize(sources))
    return;
  throw InputError(
      "the field has open boundaries, so its sources must lie on one time slice to be averaged");
}

}  // namespace wcg::cli
