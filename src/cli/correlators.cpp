#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/npy_layout_option.h"
#include "cli/outputs.h"
#include "cli/plot_option.h"
#include "cli/solver_options.h"
#include "core/atomic_file.h"
#include "core/cache.h"
#include "core/stopwatch.h"
#include "io/output_rules.h"
#include "measure/wuppertal.h"

namespace wcg::cli {
namespace {

FitRange parse_fit_range(const std::string& text) {
  const auto ends = split(text, ":");
  if (ends.size() != 2) throw InputError("--fit takes T1:T2, such as 4:12, not '{}'", text);
  const auto end = [&](int i) {
    return static_cast<int>(
        parse_integer(ends[i], "a time of --fit", 0, std::numeric_limits<int>::max()));
  };
  const FitRange range{end(0), end(1)};
  if (range.first >= range.last) throw InputError("--fit T1:T2 needs T1 below T2, not '{}'", text);
  return range;
}

class CorrelatorsCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.arguments("FILE", job_.files, "The gauge files of an ensemble");
    options.text("--gauge", "random|unit|FILE", gauge_, "One gauge field, in place of FILE");
    job_.gauge.declare_for_files(options);
    actions_.declare(options);
    declare_measurement(options);
    declare_solver_options(options, job_.solve, job_.goal);
    options.value(
        "--fit", "T1:T2", "The time slices to fit (default: T/4 to 3T/4; to 3T/8 for the nucleon)",
        [this](const std::string& given) { job_.analysis.range = parse_fit_range(given); });
    declare_bin_option(options, job_.analysis.bin_size);
    options.text("--output", "FILE", output_, "Save the results: JSON for .json, else CSV");
    declare_plot_option(options, plot_, "Draw the correlators and effective masses");
    options.text("--save-propagator", "PATTERN", job_.propagator_pattern,
                 "Save each propagator; {file}, {quark} and {source} in the name are filled in");
    declare_npy_layout_option(options, job_.npy_layout);
    outputs_.declare(options);
    options.reword("--overwrite",
                   "Let an output replace a gauge file, a checkpoint or another propagator");
    options.text("--store", "FOLDER", job_.store_folder,
                 "Where each file's results are kept (default: ~/.cache/wilsoncg/correlators)");
    options.flag("--no-store", no_store_, "Neither reuse nor keep the results of finished files");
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
    report.json()["seconds"]["total"] = clock.seconds();

    const ExitStatus written = save_or_log([&] {
      if (output_.empty()) return;
      write_text_file(output_,
                      lower_case(output_).ends_with(".json") ? report.json_text()
                                                             : correlators_csv(ensemble.quarks()),
                      Communicator::world());
    });
    const ExitStatus drawn = save_or_log([&] {
      if (!plot_.empty()) write_plot(plot_, correlators_plot(title(ensemble), ensemble.quarks()));
    });
    return std::max({ensemble.status(), written, drawn});
  }

 private:
  void declare_measurement(Options& options) {
    HadronSetup& setup = job_.setup;
    options.value("--source", "point[:x,y,z,t]|wall:t",
                  "Of the propagator (default: point, at the origin)",
                  [&setup](const std::string& given) { setup.source = Source::parse(given); });
    options.integer("--smear-source", setup.source_steps, 0,
                    "Wuppertal steps at the source (default: 0)");
    options.integer("--smear-sink", setup.sink_steps, 0,
                    "Wuppertal steps at the sink (default: 0)");
    options.real("--smear-alpha", setup.alpha, "The weight of each neighbour (default: 0.25)");
    options.flag("--mesons-only", setup.mesons_only,
                 "Leave out the nucleon, which halves the work for twisted mass");
  }

  void complete_job() {
    if (gauge_ && !job_.files.empty()) throw InputError("give FILE or --gauge, not both");
    if (job_.files.empty()) {
      if (!gauge_) throw InputError("name the gauge files, or give --gauge random or --gauge unit");
      job_.files = {*gauge_};
    }
    job_.overwrite = outputs_.overwrite();
    job_.actions = actions_.actions();
    share_among_ranks();

    const HadronSetup& setup = job_.setup;
    if (setup.source.kind != Source::Kind::point && setup.source.kind != Source::Kind::wall) {
      throw InputError("correlators need a --source point, point:x,y,z,t or wall:t, not '{}'",
                       to_string(setup.source));
    }
    if (setup.alpha <= 0) throw InputError("--smear-alpha must be positive, not {}", setup.alpha);
    if (setup.source.kind == Source::Kind::wall && job_.actions[0].is_staggered()) {
      log::warning("a wall does not create the staggered rho; use a point source for its mass");
    }

    if (no_store_) {
      job_.store_folder.clear();
    } else if (job_.store_folder.empty() && !cache_folder().empty()) {
      job_.store_folder = cache_folder() + "/correlators";
    }
  }

  void share_among_ranks() {
    Split& split = job_.gauge.reading.split;
    if (split_files_ && split.grid) throw InputError("give --grid or --split-files, not both");
    if (split_files_) job_.file_takers = std::exchange(split.ranks, {});
    if (job_.setup.source_steps > 0 || job_.setup.sink_steps > 0) {
      split.depth = smearing_reach(job_.actions[0].spins());
    }
    job_.gauge.make_room_for(job_.actions);
  }

  void check_outputs() const {
    const auto check_results = [](const std::string& path) {
      io::require_fitting_extension(path, {"csv", "json", "txt"},
                                    "results are saved as .csv or .json");
    };
    std::vector<Output> outputs{{"--output", output_, check_results}, {"--plot", plot_}};
    std::set<std::string> propagators;
    for (const std::string& file : job_.files) {
      for (const Action& action : job_.actions) {
        const std::string path = job_.propagator_path(file, action);
        if (!path.empty() && !propagators.insert(path).second) {
          throw InputError(
              "two propagators would share the name '{}'; give --save-propagator a pattern such as "
              "{{file}}.{{quark}}.lime, and files of different names",
              path);
        }
        outputs.push_back({"--save-propagator", path, io::require_quark_file_name});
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
    json["source"] = to_string(job_.setup.source);
    json["smearing"] = {{"source", job_.setup.source_steps},
                        {"sink", job_.setup.sink_steps},
                        {"alpha", job_.setup.alpha}};
    json["converged"] = ensemble.converged();
    report_members(report, ensemble.members(), ensemble.skipped());
    for (const QuarkResults& quark : ensemble.quarks()) {
      if (ensemble.quarks().size() == 1) {
        json.update(correlators_json(quark));
      } else {
        report.line("");
        json["solutions"].push_back(correlators_json(quark));
      }
      add_correlator_tables(report, quark);
      warn_of_few_files(quark.averaged, quark.analysis.autocorrelation_time,
                        job_.analysis.bin_size);
      warn_of_poor_fits(quark);
    }
  }

  std::string title(const CorrelatorEnsemble& ensemble) const {
    const std::vector<FileHadrons>& files = ensemble.quarks().front().files;
    return fmt::format("{}, {}, source {}",
                       files.size() == 1 ? std::filesystem::path(files[0].file).filename().string()
                                         : fmt::format("{} gauge fields", files.size()),
                       to_string(ensemble.geometry().lattice()), to_string(job_.setup));
  }

  CorrelatorJob job_;
  ActionOptions actions_;
  std::optional<std::string> gauge_;
  std::string output_;
  std::string plot_;
  Outputs outputs_;
  bool no_store_ = false;
  bool split_files_ = false;
};

}  // namespace

std::unique_ptr<Command> make_correlators_command() {
  return std::make_unique<CorrelatorsCommand>();
}

}  // namespace wcg::cli
