#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "analysis/decay_constants.h"
#include "cli/action_options.h"
#include "cli/correlators_propagators.h"
#include "cli/correlators_report.h"
#include "cli/link_options.h"
#include "cli/npy_layout_option.h"
#include "cli/result_files.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg::cli {
namespace {

Momentum parse_momentum(const std::string& text) {
  const std::array given = parse_three_reals(text, "--momentum");
  Momentum momentum{};
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] != std::round(given[i]) || std::abs(given[i]) > 1e6) {
      throw InputError(
          "--momentum takes whole numbers from -L/2 to L/2, in units of 2 pi / L, not '{}'; "
          "--theta gives others",
          text);
    }
    momentum[i] = static_cast<int>(given[i]);
  }
  return momentum;
}

class CorrelatorsCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.arguments("FILE", job_.files, "The gauge files of an ensemble");
    options.text("--gauge", "random|unit|FILE", gauge_, "One gauge field, in place of FILE");
    job_.gauge.declare_for_files(options);
    actions_.allow_several_thetas();
    actions_.declare(options);
    actions_.declare_smearing(options);
    declare_sources_and_sinks(options);
    declare_hadrons(options);
    declare_solver_options(options, job_.solve, job_.goal);
    declare_fits(options);
    files_.declare(options, "correlators",
                   "Draw the correlators, masses and any dispersion relation");
    options.text("--save-propagator", "PATTERN", job_.propagator_pattern,
                 "Save each propagator; {file}, {quark} and {source} in the name are filled in");
    declare_npy_layout_option(options, job_.npy_layout);
    outputs_.declare(options);
    options.reword("--overwrite",
                   "Let an output replace a gauge file, a checkpoint or another propagator");
    options.flag("--split-files", split_files_,
                 "Give each MPI rank whole files, not a part of each lattice");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    const Stopwatch clock;
    complete_job();
    check_outputs();
    const CorrelatorEnsemble ensemble(job_);
    report_results(report, ensemble);
    report.json()["seconds"] = {{"compile", compile_seconds.load()}, {"total", clock.seconds()}};
    const ExitStatus written = files_.write(
        report,
        [&] { return correlators_csv(job_, ensemble.pairs(), ensemble.geometry().lattice()); },
        [&] {
          return correlators_plot(title(ensemble), ensemble.pairs(), ensemble.geometry().lattice());
        });
    return std::max(ensemble.status(), written);
  }

 private:
  void declare_sources_and_sinks(Options& options) {
    HadronSetup& setup = job_.setup;
    options.values("--source", "point[:x,y,z,t]|wall:t|z2:t|z4:t",
                   "Of the propagator; several are averaged (default: point, at the origin)",
                   [this](const std::string& given) {
                     const Source source = Source::parse(given);
                     if (std::ranges::count(sources_, source) == 0) sources_.push_back(source);
                   });
    fixing_.declare(options, "coulomb for a wall, else none");
    options.integer("--smear-source", setup.source_steps, 0,
                    "Wuppertal steps at the source (default: 0)");
    options.integer("--smear-sink", setup.sink_steps, 0,
                    "Wuppertal steps at the sink (default: 0)");
    options.real("--smear-alpha", setup.alpha, "The weight of each neighbour (default: 0.25)");
    options.value("--smear-momentum", "X,Y,Z",
                  "Of the smeared quark, in units of 2 pi / L; the antiquark gets the opposite",
                  [&setup](const std::string& given) {
                    setup.smearing_momentum = parse_three_reals(given, "--smear-momentum");
                  });
    declare_spatial_smearing(options, setup.spatial_links,
                             "Smear the links that quarks are smeared along");
    options.flag("--both-sinks", setup.both_sinks,
                 "Measure with a local sink beside the smeared one");
  }

  void declare_hadrons(Options& options) {
    HadronSetup& setup = job_.setup;
    options.flag("--mesons-only", setup.mesons_only,
                 "Leave out the nucleon, which halves the work for twisted mass");
    options.flag("--pairs", setup.pairs, "Also measure mesons of unequal quarks");
    options.flag("--all-channels", setup.all_channels,
                 "Measure the mesons of all 16 gamma matrices");
    options.values(
        "--momentum", "X,Y,Z", "Of mesons, in units of 2 pi / L; may be repeated",
        [&setup](const std::string& given) { setup.momenta.push_back(parse_momentum(given)); });
    options.choice("--measure-precision", setup.precision,
                   "Of smearing and contractions; single keeps them on any GPU (default: double)");
    options.show_only("--measure-precision", {"single", "double"});
  }

  void declare_fits(Options& options) {
    options.value(
        "--fit", "T1:T2", "The time slices to fit (default: T/4 to 3T/4; to 3T/8 for the nucleon)",
        [this](const std::string& given) { job_.analysis.range = parse_fit_range(given); });
    options.integer("--states", job_.analysis.states, 1, "2 fits an excited state too (default: 1)",
                    2);
    options.flag("--correlated", job_.analysis.correlated,
                 "Fit with the covariance of the slices, and give each fit's quality");
    options.flag("--decay-constants", job_.decay_constants,
                 "Give the bare ones of the pion and the rho");
    declare_bin_option(options, job_.analysis.bin_size);
  }

  void complete_job() {
    if (gauge_ && !job_.files.empty()) throw InputError("give FILE or --gauge, not both");
    if (job_.files.empty()) {
      if (!gauge_) throw InputError("name the gauge files, or give --gauge random or --gauge unit");
      job_.files = {*gauge_};
    }
    job_.overwrite = outputs_.overwrite();
    job_.store_folder = files_.store_folder();
    job_.actions = actions_.actions();
    for (const Action& action : job_.actions) job_.solve.validate(action);
    share_among_ranks();

    HadronSetup& setup = job_.setup;
    if (!sources_.empty()) setup.sources = sources_;
    const bool is_wall = setup.sources[0].kind == Source::Kind::wall;
    setup.gauge = fixing_.fixing(is_wall ? GaugeCondition::coulomb : GaugeCondition::none);
    setup.seed = job_.gauge.seed;
    setup.validate(job_.actions);
    if (job_.decay_constants) require_decay_constants(setup, job_.actions[0]);
    if (is_wall && job_.actions[0].is_staggered()) {
      log::warning("a wall does not create the staggered rho; use a point source for its mass");
    }
  }

  void share_among_ranks() {
    Split& split = job_.gauge.reading.split;
    if (split_files_ && split.grid) throw InputError("give --grid or --split-files, not both");
    if (split_files_) job_.file_takers = std::exchange(split.ranks, {});
    if (job_.setup.smears()) split.depth = smearing_reach(job_.actions[0].spins());
    job_.gauge.make_room_for(job_.actions);
  }

  void check_outputs() const {
    std::vector<Output> outputs = files_.outputs();
    std::set<std::string> propagators;
    for (const std::string& file : job_.files) {
      for (const Action& action : job_.actions) {
        for (const Source& source : job_.setup.sources) {
          const std::string path = PropagatorFile(job_, file, action, source).path();
          if (!path.empty() && !propagators.insert(path).second) {
            throw InputError(
                "two propagators would share the name '{}'; give --save-propagator a pattern such "
                "as "
                "{{file}}.{{quark}}.{{source}}.lime, and files of different names",
                path);
          }
          outputs.push_back({"--save-propagator", path, io::require_quark_file_name});
        }
      }
    }
    outputs_.check(job_.files, outputs);
  }

  void report_results(Report& report, const CorrelatorEnsemble& ensemble) const {
    report_context(report, ensemble.context(), ensemble.geometry());
    Json& json = report.json();
    if (!job_.file_takers.is_alone()) {
      report.row("ranks", "{}, each with whole files", job_.file_takers.size());
      json["ranks"] = job_.file_takers.size();
    }
    report.row("source", "{}", to_string(job_.setup));
    json.update(job_json(job_));
    json["converged"] = ensemble.converged();
    report_members(report, ensemble.members(), ensemble.skipped());
    for (const PairResults& quark : ensemble.quarks()) {
      if (ensemble.quarks().size() == 1) {
        json.update(correlators_json(quark));
      } else {
        report.line("");
        json["solutions"].push_back(correlators_json(quark));
      }
      add_correlator_tables(report, quark);
      warn_of_few_files(quark.averaged, quark.analysis.autocorrelation_time,
                        job_.analysis.bin_size);
    }
    for (const PairResults& pair : ensemble.pairs()) warn_of_poor_fits(pair, job_.analysis);
    if (job_.setup.mesons(job_.actions[0]).empty()) return;
    json["mesons"] = mesons_json(ensemble.pairs());
    add_meson_table(report, ensemble.pairs());
  }

  std::string title(const CorrelatorEnsemble& ensemble) const {
    const std::vector<FileHadrons>& files = ensemble.pairs().front().files;
    const std::vector<Source>& sources = job_.setup.sources;
    return fmt::format("{}, {}, {}{}",
                       files.size() == 1 ? std::filesystem::path(files[0].file).filename().string()
                                         : fmt::format("{} gauge fields", files.size()),
                       to_string(ensemble.geometry().lattice()),
                       sources.size() == 1 ? "source " + to_string(sources[0])
                                           : fmt::format("{} sources", sources.size()),
                       job_.setup.smears()
                           ? fmt::format(", smeared {} times at the source and {} at the sink",
                                         job_.setup.source_steps, job_.setup.sink_steps)
                           : "");
  }

  CorrelatorJob job_;
  ActionOptions actions_;
  std::vector<Source> sources_;
  GaugeFixingOptions fixing_;
  std::optional<std::string> gauge_;
  ResultFiles files_;
  Outputs outputs_;
  bool split_files_ = false;
};

}  // namespace

std::unique_ptr<Command> make_correlators_command() {
  return std::make_unique<CorrelatorsCommand>();
}

}  // namespace wcg::cli
