#include "cli/correlators_ensemble.h"

#include <algorithm>
#include <filesystem>

#include "cli/action_options.h"
#include "cli/outputs.h"
#include "core/progress.h"
#include "io/output_rules.h"

namespace wcg::cli {
namespace {

/// Ties a stored result to the propagator file that was written with it.
std::string file_stamp(const std::string& path, std::optional<io::NpyLayout> layout) {
  std::error_code ignored;
  return fmt::format("; propagator {} as {}, of {} bytes, written at {}", path,
                     name(layout.value_or(io::NpyLayout::vectors)),
                     std::filesystem::file_size(path, ignored),
                     std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
}

/// Such as "point_0_0_0_4" or "wall_3_smear40_0.25".
std::string source_label(const HadronSetup& setup) {
  std::string label = to_string(setup.source);
  std::ranges::replace_if(
      label, [](char letter) { return letter == ':' || letter == ','; }, '_');
  if (setup.source_steps > 0) label += fmt::format("_smear{}_{}", setup.source_steps, setup.alpha);
  return label;
}

}  // namespace

std::string CorrelatorJob::propagator_path(const std::string& file, const Action& action) const {
  std::string path = propagator_pattern;
  const auto fill = [&](std::string_view slot, const std::string& text) {
    for (auto at = path.find(slot); at != std::string::npos; at = path.find(slot, at + text.size()))
      path.replace(at, slot.size(), text);
  };
  fill("{quark}", fmt::format("{}", action.takes_kappa() ? action.kappa : action.mass));
  fill("{source}", source_label(setup));
  fill("{file}", std::filesystem::path(file).filename());
  return path;
}

CorrelatorEnsemble::CorrelatorEnsemble(const CorrelatorJob& job)
    : job_(job), store_(job.store_folder) {
  for (const Action& action : job.actions) quarks_.push_back({action});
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

  for (QuarkResults& quark : quarks_) analyse(quark);
}

void CorrelatorEnsemble::analyse(QuarkResults& quark) const {
  std::vector<HadronCorrelators> good;
  for (const std::size_t i : chain_order(members_)) {
    const Hadrons& hadrons = quark.files[i].hadrons;
    if (hadrons.converged()) good.push_back(hadrons.correlators);
  }
  quark.averaged = good.size();
  AnalysisOptions options = job_.analysis;
  if (open_) options.open_source_time = job_.setup.source.position[time_direction];
  quark.analysis = analyse_hadrons(good, quark.action, options);
}

bool CorrelatorEnsemble::converged() const {
  return std::ranges::all_of(
      quarks_, [](const QuarkResults& quark) { return quark.averaged == quark.files.size(); });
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
    job_.setup.source.require_inside(geometry);
    const std::optional<FitRange>& range = job_.analysis.range;
    if (range) require_fit_range(*range, outcome.lattice[time_direction]);
    if (geometry != geometry_) use_lattice(geometry);
    outcome.options_at_fault = false;
    measure_file(file, options.load(), outcome);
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
  for (std::size_t i = 0; i < quarks_.size(); ++i) {
    quarks_[i].files.push_back(outcome.quarks[i]);
    log_outcome(outcome.quarks[i], quarks_[i].action, job_.files.size() * quarks_.size() > 1);
  }
  const auto [first, is_new] = seen_.emplace(outcome.fingerprint, file);
  if (!is_new) {
    log::warning("{} holds the same field as {}, which makes the errors too small", file,
                 first->second);
  }
}

void CorrelatorEnsemble::use_lattice(const Geometry& geometry) {
  if (!context_)
    context_.emplace(job_.solve.open_context(job_.actions.front(), geometry.ranks()))
        .warn_if_software();
  geometry_ = geometry;
}

void CorrelatorEnsemble::measure_file(const std::string& file, const LoadedGauge& gauge,
                                      FileOutcome& outcome) {
  outcome.open = has_open_boundary(*gauge.field);
  if (!members_.empty()) require_same_boundary(outcome.open, open_);
  outcome.member = {file, plaquette(*gauge.field).mean(), gauge.sites};
  const std::string field = fingerprint(*gauge.field);
  // The first quark that is not stored puts the links on the device, for all the others too.
  std::optional<QuarkSolver> solver;
  for (const Action& action : job_.actions) {
    const std::optional<Hadrons> stored = find_stored(file, field, action);
    const Hadrons hadrons = stored ? *stored : measure(file, field, action, gauge.field, solver);
    outcome.quarks.push_back({file, gauge.description, hadrons, stored.has_value()});
  }
  outcome.fingerprint = field;
  outcome.propagator_lost = propagator_lost_;
}

std::optional<Hadrons> CorrelatorEnsemble::find_stored(const std::string& file,
                                                       const std::string& field,
                                                       const Action& action) const {
  const std::string stamp = job_.propagator_pattern.empty()
                                ? ""
                                : file_stamp(job_.propagator_path(file, action), job_.npy_layout);
  const Communicator& ranks = geometry_->ranks();
  const auto stored = ranks.is_first() ? store_.find(key(field, action) + stamp) : std::nullopt;
  // The cap is not in the key, so that raising it for one hard file keeps the results of the rest.
  FileOutcome found;
  if (stored && stored->longest_solve <= job_.goal.max_iterations)
    found.quarks = {{.hadrons = *stored}};
  found = gather_outcomes(found, ranks).front();
  if (found.quarks.empty()) return std::nullopt;
  return found.quarks.front().hadrons;
}

// A .npy file does not say what it was solved for, but the Dirac equation does.
void CorrelatorEnsemble::require_no_other_propagator(const std::string& path, QuarkSolver& solver,
                                                     const QuarkField& sources) const {
  if (io::content_of(path, geometry_->ranks()) != io::Content::quark_vectors) return;
  std::optional<QuarkField> stored;
  try {
    stored = io::read_quarks(path, *geometry_, sources.spins());
  } catch (const InputError& error) {
    log::debug("{}", error.what());
  }
  if (stored && stored->sources() == sources.sources()) {
    const QuarkField b = sources.slice(0, solver.sources());
    Solution first{stored->slice(0, solver.sources()), b, {}};
    solver.check(b, first);
    // Room for a file from a run with a looser tolerance.
    if (first.result.true_residual <= std::max(1e-6, 2 * job_.goal.tolerance)) return;
  }
  throw InputError(
      "'{}' holds the propagator of another source, quark or field, or a much rougher one; give "
      "--save-propagator another pattern, which may hold {{source}} and {{quark}}, or add "
      "--overwrite",
      path);
}

Hadrons CorrelatorEnsemble::measure(const std::string& file, const std::string& field,
                                    const Action& action,
                                    const std::shared_ptr<const GaugeField>& gauge,
                                    std::optional<QuarkSolver>& solver) {
  std::string stamp;
  const std::string path = job_.propagator_path(file, action);
  const auto save_propagator = [&](const QuarkField& sources, const Propagator& propagator) {
    io::write_propagator(path, sources, propagator.x,
                         {{"gauge", file},
                          {"operator", to_string(action)},
                          {"source", to_string(job_.setup.source)},
                          {"smearing_steps", std::to_string(job_.setup.source_steps)},
                          {"smearing_alpha", fmt::format("{}", job_.setup.alpha)},
                          {"true_residual", fmt::format("{}", propagator.result.true_residual)}},
                         job_.npy_layout.value_or(io::NpyLayout::vectors));
    stamp = file_stamp(path, job_.npy_layout);
  };
  const auto solve = [&](const Action& quark, const QuarkField& sources) {
    if (solver) {
      solver = std::move(*solver).for_mass(quark);
    } else {
      const std::vector rest(std::ranges::find(job_.actions, action), job_.actions.end());
      solver.emplace(SolvePlan::make_for_masses(*context_, job_.solve, gauge, rest).with(quark),
                     sources.sources());
    }
    const bool saves = !path.empty() && quark == action;
    if (saves && !job_.overwrite) require_no_other_propagator(path, *solver, sources);
    Propagator propagator = solve_propagator(*solver, sources, job_.goal, Accuracy::each_slice);
    if (saves && propagator.result.converged()) {
      const ExitStatus saved = save_or_log([&] { save_propagator(sources, propagator); });
      propagator_lost_ = propagator_lost_ || saved != ExitStatus::done;
    }
    return propagator;
  };
  Hadrons hadrons = measure_hadrons(*gauge, action, job_.setup, solve);
  if (!geometry_->ranks().is_first()) return hadrons;
  store_.save(key(field, action), hadrons);
  if (!stamp.empty()) store_.save(key(field, action) + stamp, hadrons);
  return hadrons;
}

// How to solve changes only the last digits, but whoever compares two ways wants both to run.
std::string CorrelatorEnsemble::key(const std::string& field, const Action& action) const {
  const SolveOptions& solve = job_.solve;
  return fmt::format(
      "{}; {}; {}{}; tol {}, solver {}, backend {}, device {}, precision {}, links {}, "
      "correction {}{}{}",
      field, to_string(action), to_string(job_.setup),
      job_.setup.mesons_only ? ", mesons only" : "", job_.goal.tolerance,
      name_or_auto(solve.method), name(solve.context.backend),
      solve.context.device ? std::to_string(*solve.context.device) : "auto",
      name_or_auto(solve.precision), name(solve.links), name(solve.context.correction),
      solve.deflate ? fmt::format(", deflate {}", *solve.deflate) : "", to_string(solve.multigrid));
}

}  // namespace wcg::cli
