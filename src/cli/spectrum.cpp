#include "measure/spectrum.h"

#include <algorithm>

#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/outputs.h"
#include "cli/solver_options.h"
#include "core/stopwatch.h"
#include "fermion/solve_plan.h"
#include "io/quark_file.h"

namespace wcg::cli {
namespace {

class SpectrumCommand final : public Command {
 public:
  void declare(Options& options) override {
    gauge_.declare(options);
    actions_.declare_single(options);
    actions_.declare_smearing(options);
    options.integer("--count", count_, 1, "How many of the lowest eigenvalues (default: 8)",
                    most_modes);
    options.flag("--kernel", kernel_,
                 "Those nearest to zero of the Hermitian Wilson kernel at --rho");
    declare_tolerance_option(options, tolerance_, "each residual |A v - lambda v|");
    declare_storage_options(options, solve_options_);
    options.reword("--deflate", "Exact modes in the overlap operator (default: 4 to 24)");
    options.text("--output", "FILE", output_, "Save the vectors: NumPy for .npy, else SciDAC");
    outputs_.declare(options);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    const Stopwatch clock;
    const Action action = chosen_action();
    gauge_.make_room_for(action.reach());
    const Geometry geometry = gauge_.geometry();
    outputs_.check(gauge_.inputs(), {{"--output", output_, io::require_quark_file_name, true}});
    Context context = solve_options_.open_context(action);
    context.warn_if_software();
    const LoadedGauge gauge = gauge_.load();
    const SolvePlan plan = SolvePlan::make(context, solve_options_, gauge.field, action);
    const double setup_seconds = clock.seconds() - compile_seconds;

    const Spectrum spectrum =
        kernel_ ? kernel_spectrum(plan, count_) : normal_spectrum(plan, count_, tolerance_);
    const bool converged =
        std::ranges::all_of(spectrum.residuals, [&](double r) { return r <= tolerance_; });
    const std::string matrix = kernel_                   ? "H_W"
                               : action.is_domain_wall() ? "D^dagger D"
                                                         : "M^dagger M";

    report_context(report, context, geometry);
    report.row("gauge field", "{}", gauge.description);
    report.row("operator", "{}", to_string(action));
    report.json().update(
        {{"gauge", gauge.description}, {"matrix", matrix}, {"converged", converged}});
    report.json().update(action_json(action));
    report_spectrum(report, spectrum, matrix);
    report.row("time", "{:.3g} s set-up, {:.3g} s total", setup_seconds, clock.seconds());
    report.json()["seconds"] = {
        {"compile", compile_seconds.load()}, {"setup", setup_seconds}, {"total", clock.seconds()}};
    if (!converged) {
      log::error("a residual is above {}; rounding allows no less, so raise --tol", tolerance_);
      if (!output_.empty()) log::warning("'{}' is not written", output_);
      return ExitStatus::failed;
    }
    return save_or_log([&] {
      if (output_.empty()) return;
      io::write_quarks(output_, spectrum.vectors,
                       {{"gauge", gauge_.gauge},
                        {"operator", to_string(action)},
                        {"matrix", matrix},
                        {"eigenvalues", Json(spectrum.eigenvalues).dump()}});
    });
  }

 private:
  Action chosen_action() const {
    const std::vector<Action> actions = actions_.for_spectrum(kernel_);
    if (actions.size() > 1)
      throw InputError("spectrum takes one --kappa, --mass or --mu at a time");
    if (solve_options_.deflate && (kernel_ || !actions[0].is_overlap())) {
      throw InputError("--deflate is for solves and for the overlap operator; give --count here");
    }
    return actions[0];
  }

  static void report_spectrum(Report& report, const Spectrum& spectrum, const std::string& matrix) {
    Json& json = report.json();
    json["eigenvalues"] = spectrum.eigenvalues;
    json["residuals"] = spectrum.residuals;
    json["applications"] = spectrum.applications;
    const bool chiral = !spectrum.chiralities.empty();
    report.line("\n{:>3} {:>20} {:>9}{}", "n", matrix, "residual", chiral ? "  chirality" : "");
    for (std::size_t n = 0; n < spectrum.eigenvalues.size(); ++n) {
      report.line("{:>3} {:>20.12e} {:>9.1e}{}", n + 1, spectrum.eigenvalues[n],
                  spectrum.residuals[n],
                  chiral ? fmt::format(" {:>+10}", spectrum.chiralities[n]) : "");
    }
    report.line("");
    if (const auto& range = spectrum.kernel_range) {
      report.row("|H_W|", "from {:.10g} to {:.10g}", (*range)[0], (*range)[1]);
      json["kernel_range"] = *range;
    }
    if (const auto& zeros = spectrum.zero_modes) {
      report.row("zero modes", "{} of positive and {} of negative chirality", zeros->positive,
                 zeros->negative);
      report.row("index", "{}", zeros->index());
      json["chiralities"] = spectrum.chiralities;
      json["zero_modes"] = {{"positive", zeros->positive}, {"negative", zeros->negative}};
      json["index"] = zeros->index();
    }
    report.row("applications", "{}", spectrum.applications);
  }

  GaugeOptions gauge_;
  ActionOptions actions_;
  SolveOptions solve_options_;
  int count_ = 8;
  bool kernel_ = false;
  double tolerance_ = 1e-10;
  std::string output_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> make_spectrum_command() { return std::make_unique<SpectrumCommand>(); }

}  // namespace wcg::cli
