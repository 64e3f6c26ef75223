#include "cli/correlators_field.h"

#include <fmt/ranges.h>

#include "cli/correlators_propagators.h"
#include "measure/hadron_measurement.h"

namespace wcg::cli {
namespace {

// How to solve changes only the last digits, but whoever compares two ways wants both to run.
std::string way_of_solving(const SolveOptions& solve, const Goal& goal) {
  return fmt::format(
      "tol {}, solver {}, backend {}, device {}, precision {}, links {}, correction {}{}{}",
      goal.tolerance, name_or_auto(solve.method), name(solve.context.backend),
      solve.context.device ? std::to_string(*solve.context.device) : "auto",
      name_or_auto(solve.precision), name(solve.links), name(solve.context.correction),
      solve.deflate ? fmt::format(", deflate {}", *solve.deflate) : "", to_string(solve.multigrid));
}

class FieldMeasurement {
 public:
  FieldMeasurement(const CorrelatorJob& job, ResultStore& store, const std::string& file,
                   const LoadedGauge& gauge, FileOutcome& outcome)
      : job_(job), store_(store), file_(file), gauge_(gauge), outcome_(outcome) {}

  void run(Context& context) {
    outcome_.fingerprint = fingerprint(*gauge_.field);
    try {
      for (const Source& source : job_.setup.sources) take_source(context, source);
    } catch (const NumericalError& error) {
      for (PairProgress& each : pairs_) each = {each.pair, {{.failure = error.what()}}, false};
    }
    for (const PairProgress& each : pairs_)
      outcome_.pairs.push_back({file_, gauge_.description, mean_of(each.by_source), each.reused});
  }

 private:
  struct PairProgress {
    QuarkPair pair;
    std::vector<Hadrons> by_source{};
    bool reused = true;
  };

  static std::vector<PairProgress> pairs_of(const CorrelatorJob& job) {
    std::vector<PairProgress> pairs;
    for (const QuarkPair& pair : job.setup.quark_pairs(static_cast<int>(job.actions.size())))
      pairs.push_back({pair});
    return pairs;
  }

  void take_source(Context& context, const Source& source) {
    std::vector<QuarkPair> missing;
    for (PairProgress& each : pairs_) {
      const nlohmann::json stored =
          store_.find(key(each.pair, source) + stamp(each.pair, source), ranks());
      // The cap is not in the key, so that raising it for one hard file keeps the rest.
      if (!stored.is_null() && stored.get<Hadrons>().longest_solve <= job_.goal.max_iterations) {
        each.by_source.push_back(stored);
      } else {
        missing.push_back(each.pair);
        each.reused = false;
      }
    }
    if (missing.empty()) return;
    if (!measurement_)
      measurement_.emplace(context, job_.solve, job_.goal, gauge_.field, job_.actions, job_.setup);
    bool is_saved = true;
    measurement_->measure(
        source, missing,
        {[&](QuarkPair pair, const Hadrons& hadrons) { record(pair, source, hadrons, is_saved); },
         [&](const Action& action, QuarkSolver& solver, const QuarkField& b) {
           PropagatorFile(job_, file_, action, source).require_no_other(solver, b);
         },
         [&](const Action& action, const QuarkField& b, const Propagator& propagator) {
           is_saved =
               PropagatorFile(job_, file_, action, source).save(b, propagator) == ExitStatus::done;
           outcome_.propagator_lost = outcome_.propagator_lost || !is_saved;
         }});
  }

  void record(QuarkPair pair, const Source& source, const Hadrons& hadrons, bool is_saved) {
    std::ranges::find(pairs_, pair, &PairProgress::pair)->by_source.push_back(hadrons);
    if (!hadrons.is_final()) return;
    store_.save(key(pair, source), hadrons, ranks());
    const std::string of_file = stamp(pair, source);
    if (is_saved && !of_file.empty()) store_.save(key(pair, source) + of_file, hadrons, ranks());
  }

  std::string stamp(QuarkPair pair, const Source& source) const {
    if (!pair.is_one_flavour()) return "";
    return PropagatorFile(job_, file_, job_.actions[pair.quark], source).stamp();
  }

  std::string key(QuarkPair pair, const Source& source) const {
    HadronSetup setup = job_.setup;
    setup.sources = {source};
    std::string text = fmt::format(
        "{}; {}; {}; {}{}{}; {}", outcome_.fingerprint, to_string(job_.actions[pair.quark]),
        pair.is_one_flavour() ? "one flavour" : to_string(job_.actions[pair.antiquark]),
        to_string(setup), setup.mesons_only ? ", mesons only" : "",
        setup.both_sinks ? ", both sinks" : "", way_of_solving(job_.solve, job_.goal));
    for (const MesonLabel& meson : setup.mesons(job_.actions[0]))
      text += fmt::format("; {} {}", meson.channel, fmt::join(meson.momentum, ","));
    return text;
  }

  const Communicator& ranks() const { return gauge_.field->geometry().ranks(); }

  const CorrelatorJob& job_;
  ResultStore& store_;
  const std::string& file_;
  const LoadedGauge& gauge_;
  FileOutcome& outcome_;
  std::vector<PairProgress> pairs_ = pairs_of(job_);
  /// Made for the first result that is not stored; it puts the links on the device for all.
  std::optional<HadronMeasurement> measurement_;
};

}  // namespace

void measure_field(const CorrelatorJob& job, ResultStore& store, Context& context,
                   const std::string& file, const LoadedGauge& gauge, FileOutcome& outcome) {
  FieldMeasurement(job, store, file, gauge, outcome).run(context);
}

}  // namespace wcg::cli
