#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/flags.h"
#include "cli/gauge_options.h"
#include "cli/residual_plot.h"
#include "cli/solver_options.h"
#include "cli/update_rows.h"
#include "core/log.h"
#include "core/progress.h"
#include "fermion/overlap/overlap_kernel.h"
#include "fermion/quark_solver.h"
#include "fermion/solve_plan.h"
#include "gpu/copy_rate.h"
#include "gpu/halo_cost.h"
#include "lattice/source.h"
#include "verify/benchmark.h"

namespace wcg::cli {
namespace {

struct TimedSolve {
  std::string backend;
  SolveResult result;
};

class BenchCommand final : public Command {
 public:
  void declare(Options& options) override {
    gauge_.declare(options);
    actions_.declare(options);
    actions_.declare_smearing(options);
    declare_solver_options(options, solve_options_, goal_, "each one available");
    options.reword("--action", "The Dirac operator (default: each one but overlap)");
    options.reword("--solver", "Of the timed solves; auto, the default, is cg here");
    options.reword("--precision", "Of the inner solver (default: each one available)");
    options.reword("--links", "Reals stored per link (default: several)");
    plot_.declare(options);
    outputs_.declare(options);
    options.flag("--updates", updates_only_, "Time only the gauge and spin updates");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    outputs_.check(gauge_.inputs(), {plot_.output()});
    const std::vector<Action> actions = actions_.actions_or_samples();
    gauge_.make_room_for(actions);
    const Geometry geometry = gauge_.geometry();
    std::vector<Context> contexts = Context::each(solve_options_.context);
    if (contexts.size() > 1 && solve_options_.precision == Precision::double_) {
      contexts.erase(contexts.begin());
    }
    const bool names_multigrid = solve_options_.method == Method::multigrid ||
                                 solve_options_.multigrid != multigrid::Options();
    solve_options_.validate(names_multigrid ? actions.front() : actions.back());
    contexts.front().warn_if_software();
    report_context(report, contexts, geometry);
    if (updates_only_ || !actions_.given()) report_update_rates(report, contexts, geometry);
    if (updates_only_) return ExitStatus::done;

    const auto field = gauge_.load().field;
    Progress progress("timing");
    double done = 0;
    for (Context& context : contexts) {
      start_table(report, context);
      for (const Action& action : actions) {
        time_operator(report, context, field, action, &action == actions.data());
        progress.update(++done / static_cast<double>(contexts.size() * actions.size()));
      }
    }
    return report_solves(report, actions.front());
  }

 private:
  void start_table(Report& report, const Context& context) {
    copy_rate_ = context.device() ? gpu::copy_rate(*context.device()) : host_copy_rate();
    copy_rate_ = Communicator::world().sum(copy_rate_);
    if (!report.json().contains("copy_gbs")) report.json()["copy_gbs"] = copy_rate_ / 1e9;
    report.line("\n{}: a plain copy moves {:.0f} GB/s", context.name(), copy_rate_ / 1e9);
    report.line("{:<24} {:<9} {:>5} {:>12} {:>9} {:>8} {:>8}", "kernel", "precision", "links",
                "microseconds", "GFlop/s", "GB/s", "of copy");
  }

  void time_operator(Report& report, Context& context,
                     const std::shared_ptr<const GaugeField>& field, const Action& action,
                     bool solve_too) {
    const Geometry& geometry = field->geometry();
    Backend& backend = context.backend(geometry);
    const QuarkField noise =
        make_source({Source::Kind::gaussian}, geometry, action.spins(), gauge_.seed);
    for (const Precision precision : {Precision::half, Precision::single, Precision::double_}) {
      if (!backend.supports({precision, 18})) continue;
      if (action.is_overlap() && precision == Precision::half) continue;
      if (context.device() && solve_options_.precision.value_or(precision) != precision) continue;
      SolveOptions options = solve_options_;
      options.precision = precision;
      if (!solve_too) options.multigrid = {};
      options.method = solve_too ? options.method.value_or(Method::cg) : Method::cg;
      const SolvePlan plan = SolvePlan::make(context, options, field, action);
      action.is_overlap() ? time_overlap(report, plan, noise)
                          : time_stencils(report, plan.levels[0], field, noise);
      if (solve_too && action.takes_kappa()) add_multigrid(report, plan.levels[0]);
      if (solve_too)
        solves_.push_back({backend.name(), QuarkSolver(plan).solve(noise, goal_).result});
    }
  }

  /// With every form of link for the plain operators, unless the user chose one.
  void time_stencils(Report& report, const FermionOperator& usual,
                     const std::shared_ptr<const GaugeField>& field, const QuarkField& noise) {
    const Action& action = usual.action();
    Backend& backend = usual.backend();
    const Precision precision = usual.storage().precision;
    const bool every = solve_options_.links == LinkChoice::automatic && action.is_plain();
    for (const int reals : {18, 12, 8}) {
      const bool is_usual = reals == usual.storage().link_reals;
      if (!is_usual && !(every && backend.supports({precision, reals}))) continue;
      const FermionOperator dirac =
          is_usual ? usual : FermionOperator::on(backend, field, action, {precision, reals});
      add_timing(report, name(action.kind) + "_hopping", dirac, time_hopping(dirac, noise));
    }
    add_timing(report, name(action.kind) + "_cg_iteration", usual, time_cg_iteration(usual, noise));
    if (usual.geometry().is_split()) add_halo(report, backend, action, precision);
  }

  /// Its matrices are never in double precision on a device, so that adds no rows.
  void add_multigrid(Report& report, const FermionOperator& dirac) const {
    const bool repeats_single =
        dirac.storage().precision == Precision::double_ && !dirac.links().field().is_on_host();
    if (repeats_single || dirac.geometry().is_split()) return;
    try {
      for (const auto& [kernel, timing] : time_multigrid(dirac, solve_options_.multigrid))
        add_timing(report, kernel, dirac, timing);
    } catch (const ResourceError& error) {
      log::warning("multigrid is not timed: {}", error.what());
    }
  }

  /// With the CG of its Wilson kernel, for comparison.
  void time_overlap(Report& report, const SolvePlan& plan, const QuarkField& noise) {
    const FermionOperator& usual = plan.levels.front();
    OverlapKernel kernel(plan);
    add_timing(report, "wilson_cg_iteration", usual, time_cg_iteration(usual.kernel(), noise));
    add_timing(report, "overlap_sign", usual, time_sign_function(kernel.sign(usual), noise));
  }

  void add_timing(Report& report, const std::string& kernel, const FermionOperator& dirac,
                  const Timing& timing) const {
    const Storage& storage = dirac.storage();
    const double gflops = timing.flops / timing.seconds / 1e9;
    const double rate = timing.bytes / timing.seconds;
    report.line("{:<24} {:<9} {:>5} {:>12.1f} {:>9.1f} {:>8.1f} {:>7.0f}%", kernel,
                name(storage.precision), storage.link_reals, 1e6 * timing.seconds, gflops,
                rate / 1e9, 100 * rate / copy_rate_);
    report.json()["results"].push_back({{"kernel", kernel},
                                        {"backend", dirac.backend().name()},
                                        {"precision", name(storage.precision)},
                                        {"links", storage.link_reals},
                                        {"microseconds", 1e6 * timing.seconds},
                                        {"gflops", gflops},
                                        {"gbs", rate / 1e9},
                                        {"copy_share", rate / copy_rate_}});
  }

  static void add_halo(Report& report, Backend& backend, const Action& action,
                       Precision precision) {
    auto* shaders = dynamic_cast<gpu::Backend*>(&backend);
    if (shaders == nullptr) return;
    const gpu::HaloCost cost = gpu::measure_halo(*shaders, action, precision);
    report.line(
        "  halo: {} bytes a rank; microseconds to pack {:.1f}, transfer {:.1f}, unpack {:.1f}",
        cost.bytes, 1e6 * cost.pack, 1e6 * cost.transfer, 1e6 * cost.unpack);
    report.json()["halos"].push_back({{"action", name(action.kind)},
                                      {"backend", backend.name()},
                                      {"precision", name(precision)},
                                      {"bytes", cost.bytes},
                                      {"pack_microseconds", 1e6 * cost.pack},
                                      {"transfer_microseconds", 1e6 * cost.transfer},
                                      {"unpack_microseconds", 1e6 * cost.unpack}});
  }

  ExitStatus report_solves(Report& report, const Action& action) {
    const auto is_double = [](const TimedSolve& solve) {
      return solve.result.storage.precision == Precision::double_;
    };
    const auto baseline = std::ranges::find_if(solves_, is_double);
    report.line("\nTime to solution, {}, by {} to {}", to_string(action),
                name(solve_options_.method.value_or(Method::cg)), goal_.tolerance);
    report.line("{:<9} {:<9} {:>10} {:>11} {:>12}  {}", "back end", "precision", "iterations",
                "corrections", "milliseconds",
                baseline == solves_.end() ? "" : "speed over double on " + baseline->backend);
    bool all_converged = true;
    for (const auto& [backend, result] : solves_) {
      Json row{{"backend", backend},
               {"precision", name(result.storage.precision)},
               {"converged", result.converged()},
               {"iterations", result.iterations},
               {"corrections", result.corrections},
               {"seconds", result.solve_seconds}};
      std::string remark = with_flags(result.failure());
      if (baseline != solves_.end() && result.converged()) {
        row["speedup"] = baseline->result.solve_seconds / result.solve_seconds;
        remark = fmt::format("{:.2f}", row["speedup"].get<double>());
      }
      report.line("{:<9} {:<9} {:>10} {:>11} {:>12.2f}  {}", backend,
                  name(result.storage.precision), result.iterations, result.corrections,
                  1e3 * result.solve_seconds, remark);
      report.json()["solves"].push_back(row);
      plot_.add(fmt::format("{}, {}", backend, name(result.storage.precision)), result.history);
      all_converged = all_converged && result.converged();
    }
    const ExitStatus drawn = plot_.save(to_string(action), goal_.tolerance);
    return all_converged ? drawn : ExitStatus::failed;
  }

  GaugeOptions gauge_;
  ActionOptions actions_;
  SolveOptions solve_options_;
  Goal goal_;
  bool updates_only_ = false;
  double copy_rate_ = 0;
  std::vector<TimedSolve> solves_;
  ResidualPlot plot_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> make_bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace wcg::cli
