#include <algorithm>
#include <filesystem>

#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/npy_layout_option.h"
#include "cli/outputs.h"
#include "cli/residual_plot.h"
#include "cli/solve_report.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "core/stopwatch.h"
#include "fermion/multi_mass.h"
#include "fermion/solve_plan.h"
#include "io/quark_file.h"
#include "lattice/gauge_digest.h"
#include "lattice/source.h"
#include "measure/noise_sources.h"
#include "verify/benchmark.h"

namespace wcg::cli {
namespace {

class SolveCommand final : public Command {
 public:
  void declare(Options& options) override {
    gauge_.declare(options);
    actions_.declare(options);
    actions_.declare_smearing(options);
    options.value("--source", "point[:x,y,z,t]|wall:t|z2[:t]|z4[:t]|gaussian|FILE",
                  "The right-hand side b (default: point, at the origin)",
                  [this](const std::string& given) { source_ = Source::parse(given); });
    options.flag("--propagator", propagator_, "Solve for a source in every spin and colour");
    options.value("--dilute", "time,spin,colour",
                  "Take Z2 or Z4 noise apart in some of these, and solve for each piece",
                  [this](const std::string& given) { dilution_ = Dilution::parse(given); });
    declare_solver_options(options, solve_options_, goal_);
    declare_shaders_option(options, solve_options_.context);
    options.integer("--repeat", repeats_, 1,
                    "Solve N times after a warm-up; report the median time");
    options.text("--output", "FILE", output_, "Save the solution: NumPy for .npy, else SciDAC");
    options.text("--save-source", "FILE", source_output_,
                 "Save the right-hand sides in the same way");
    declare_npy_layout_option(options, npy_layout_);
    plot_.declare(options);
    outputs_.declare(options);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    const Stopwatch clock;
    const std::vector<Action> actions = actions_.actions();
    gauge_.make_room_for(actions);
    const Geometry geometry = gauge_.geometry();
    source_.require_inside(geometry);
    check_paths();

    const int spins = actions[0].spins();
    std::optional<QuarkField> b;
    if (source_.kind == Source::Kind::file) b = read_source(geometry, spins);
    const std::vector<NoisePiece> pieces = dilution_.pieces(source_, geometry, spins);
    const int count = propagator_ ? spins * colours : 1;
    const int sources = b ? b->sources() : count * static_cast<int>(pieces.size());
    choose_npy_layout(geometry, spins, sources);
    const bool like_sources = !b;
    solve_options_.context.is_long_job = repeats_ > 0;
    Context context = solve_options_.open_context(actions[0]);
    context.warn_if_software();
    log::debug("device ready after {:.3f} s", clock.seconds());

    const LoadedGauge gauge = gauge_.load();
    if (!b) {
      const std::uint64_t seed = source_.is_noise() ? seed_for_field(gauge_.seed, *gauge.field) : 0;
      b = source_.noise_order() == 0
              ? make_source(source_, geometry, spins, seed, count)
              : make_noise(context.backend(geometry), pieces, spins,
                           RandomStream({.seed = seed}, RandomUse::noise), count);
    }
    log::debug("fields ready after {:.3f} s", clock.seconds());
    SolvePlan plan = SolvePlan::make_for_masses(context, solve_options_, gauge.field, actions);
    if (repeats_ > 0) repeat_solves(plan, repeats_);
    MultiMassSolver solver(plan, actions, like_sources ? sources : 1);
    const double setup_seconds = clock.seconds() - compile_seconds;

    // The figures that are printed do not depend on the slices where the solution is tiny.
    const MassSolutions solutions =
        solver.solve(*b, goal_, output_.empty() ? Accuracy::overall : Accuracy::each_slice);
    report_context(report, context, geometry);
    report.row("gauge field", "{}", gauge.description);
    report.row("source", "{}{}", to_string(source_),
               sources > 1 ? fmt::format(", {} vectors", sources) : "");
    report.row("correction", "in double precision on the {}",
               context.has_doubles() ? "GPU" : "CPU");
    report.json().update({{"gauge", gauge.description},
                          {"source", to_string(source_)},
                          {"correction", context.has_doubles() ? "gpu" : "cpu"}});
    if (dilution_ != Dilution()) report.json()["dilution"] = to_string(dilution_);
    if (const auto bytes = context.device_bytes_taken()) report.json()["device_bytes"] = *bytes;
    const ExitStatus saved = std::max(save(actions, *b, solutions), save_source(*b));
    report_solutions(report, actions, solutions, {setup_seconds, clock.seconds()});
    plot_.add(actions, solutions);
    const ExitStatus drawn =
        plot_.save(fmt::format("{} on {}: {} in {} precision, {} back end", name(actions[0].kind),
                               to_string(geometry.lattice()), name(solutions.total.method),
                               name(solutions.total.storage.precision), context.name()),
                   goal_.tolerance);
    return solutions.total.converged() ? std::max(saved, drawn) : ExitStatus::failed;
  }

 private:
  void check_paths() const {
    if (propagator_ && source_.kind == Source::Kind::file) {
      throw InputError("--propagator makes its own sources; a source file needs no such flag");
    }
    if (dilution_ != Dilution() && (source_.noise_order() == 0 || propagator_))
      throw InputError("--dilute is for --source z2 or z4, without --propagator");
    Names inputs = gauge_.inputs();
    if (source_.kind == Source::Kind::file) inputs.push_back(source_.path);
    outputs_.check(inputs, {{"--output", output_, io::require_quark_file_name, true},
                            {"--save-source", source_output_, io::require_quark_file_name, true},
                            plot_.output()});
  }

  /// By default a solution has the shape of its source.
  void choose_npy_layout(const Geometry& geometry, int spins, int sources) {
    if (!npy_layout_ && source_.kind == Source::Kind::file) {
      npy_layout_ = io::layout_of_quarks(source_.path, geometry, spins);
    }
    if (npy_layout_ == io::NpyLayout::matrices && sources % (spins * colours) != 0) {
      throw InputError("--npy-layout matrices needs --propagator, or a source file that holds one");
    }
  }

  QuarkField read_source(const Geometry& geometry, int spins) const {
    if (!std::filesystem::exists(source_.path)) {
      throw InputError(
          "--source must be point, point:x,y,z,t, wall:t, z2, z4, gaussian or a file, and there is "
          "no "
          "file '{}'",
          source_.path);
    }
    return io::read_quarks(source_.path, geometry, spins, gauge_.reading.ignore_checksum);
  }

  ExitStatus save(const std::vector<Action>& actions, const QuarkField& b,
                  const MassSolutions& solutions) const {
    if (output_.empty()) return ExitStatus::done;
    if (!solutions.total.converged()) {
      log::warning("'{}' is not written, because the solve did not converge", output_);
      return ExitStatus::done;
    }
    return save_or_log([&] { write_solutions(actions, b, solutions); });
  }

  ExitStatus save_source(const QuarkField& b) const {
    return save_or_log([&] {
      if (source_output_.empty()) return;
      io::write_quarks(source_output_, b, source_metadata(),
                       npy_layout_.value_or(io::NpyLayout::vectors));
    });
  }

  io::Metadata source_metadata() const {
    io::Metadata metadata{{"gauge", gauge_.gauge},
                          {"seed", std::to_string(gauge_.seed)},
                          {"source", to_string(source_)}};
    if (dilution_ != Dilution()) metadata.emplace_back("dilution", to_string(dilution_));
    return metadata;
  }

  void write_solutions(const std::vector<Action>& actions, const QuarkField& b,
                       const MassSolutions& solutions) const {
    io::Metadata metadata = source_metadata();
    metadata.emplace_back("tolerance", fmt::format("{}", goal_.tolerance));
    metadata.emplace_back("true_residual", fmt::format("{}", solutions.total.true_residual));
    const Json parameters = action_json(actions[0]);
    for (const auto& parameter : parameters.items()) {
      std::vector<std::string> values;
      for (const Action& action : actions) {
        const Json value = action_json(action)[parameter.key()];
        values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
      }
      metadata.emplace_back(parameter.key(), join(values, ","));
    }
    const io::NpyLayout layout = npy_layout_.value_or(io::NpyLayout::vectors);
    if (actions.size() == 1 && b.sources() == b.type().components() && !dilution_.time) {
      io::write_propagator(output_, b, solutions.x[0], metadata, layout);
    } else if (actions.size() == 1) {
      io::write_quarks(output_, solutions.x[0], metadata, layout);
    } else {
      QuarkField all(b.geometry(), b.spins(), static_cast<int>(actions.size()) * b.sources());
      for (int i = 0; i < std::ssize(actions); ++i) all.assign(i * b.sources(), solutions.x[i]);
      io::write_quarks(output_, all, metadata, layout);
    }
  }

  static void report_solutions(Report& report, const std::vector<Action>& actions,
                               const MassSolutions& solutions, const CommandTimes& times) {
    const bool several = actions.size() > 1;
    if (!several) report.json().update(action_json(actions[0]));
    report.json().update(solve_json(solutions.total, times));
    for (std::size_t i = 0; i < actions.size(); ++i) {
      const SolveResult& result = solutions.each[i];
      if (!result.converged()) log::error("not converged: {}", result.failure());
      if (several) {
        report.line("");
        Json& entry = report.json()["solutions"].emplace_back(action_json(actions[i]));
        entry.update(solve_json(result, times));
      }
      report.row("operator", "{}", to_string(actions[i]));
      add_convergence_rows(report, result);
    }
    if (several) {
      report.line("");
      report.row("iterations in all", "{}", solutions.total.iterations);
    }
    add_speed_rows(report, solutions.total, times);
  }

  GaugeOptions gauge_;
  ActionOptions actions_;
  Source source_;
  bool propagator_ = false;
  Dilution dilution_;
  SolveOptions solve_options_;
  Goal goal_;
  int repeats_ = 0;
  std::string output_;
  std::string source_output_;
  std::optional<io::NpyLayout> npy_layout_;
  Outputs outputs_;
  ResidualPlot plot_;
};

}  // namespace

std::unique_ptr<Command> make_solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace wcg::cli
