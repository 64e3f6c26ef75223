#include "api/engine.h"
#include "cli/action_options.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/residual_plot.h"
#include "cli/solver_options.h"
#include "cli/update_rows.h"
#include "core/progress.h"
#include "cpu/prepare.h"
#include "gpu/copy_rate.h"
#include "gpu/halo_cost.h"
#include "lattice/source.h"
#include "measure/benchmark.h"
#include "solvers/overlap/overlap_solver.h"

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
    declare_solver_options(options, engine_options_, goal_, "each one available");
    options.reword("--action", "The Dirac operator (default: each one but overlap)");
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
    std::vector<Processor> processors =
        Processor::all(engine_options_.backend, engine_options_.device);
    if (processors.size() > 1 && engine_options_.precision == Precision::double_) {
      processors.erase(processors.begin());
    }
    processors.front().warn_if_software();
    report_processors(report, processors, geometry);
    if (updates_only_ || !actions_.given()) report_update_rates(report, processors, geometry);
    if (updates_only_) return ExitStatus::done;

    std::vector<DiracData> operators;
    Progress progress("timing");
    double done = 0;
    for (const Processor& processor : processors) {
      const Engine engine(engine_options_.on(processor.choice()), geometry, {actions.back()});
      if (operators.empty()) operators = cpu::prepare_each(gauge_.load().field, actions);
      start_table(report, processor);
      for (const DiracData& data : operators) {
        time_operator(report, engine, data, &data == operators.data());
        progress.update(++done / static_cast<double>(processors.size() * actions.size()));
      }
    }
    return report_solves(report, actions.front());
  }

 private:
  void start_table(Report& report, const Processor& processor) {
    copy_rate_ = processor.device() ? gpu::copy_rate(*processor.device()) : host_copy_rate();
    copy_rate_ = Communicator::world().sum(copy_rate_);
    if (!report.json().contains("copy_gbs")) report.json()["copy_gbs"] = copy_rate_ / 1e9;
    report.line("\n{}: a plain copy moves {:.0f} GB/s", processor.name(), copy_rate_ / 1e9);
    report.line("{:<24} {:<9} {:>5} {:>12} {:>9} {:>8} {:>8}", "kernel", "precision", "links",
                "microseconds", "GFlop/s", "GB/s", "of copy");
  }

  void time_operator(Report& report, const Engine& engine, const DiracData& data, bool solve_too) {
    const QuarkField noise =
        make_source({Source::Kind::gaussian}, data.geometry(), data.action.spins(), gauge_.seed);
    const std::string action = name(data.action.kind);
    for (const Precision precision : {Precision::half, Precision::single, Precision::double_}) {
      if (!engine.backend().supports({precision, 18})) continue;
      if (data.action.is_overlap() && precision == Precision::half) continue;
      if (engine.processor().device() &&
          engine_options_.precision.value_or(precision) != precision) {
        continue;
      }
      const SolvePlan plan = engine.plan(data, precision, engine_options_.method);
      const Placement& usual = plan.inner.front();
      if (data.action.is_overlap()) {
        time_overlap(report, plan, data, noise, solve_too);
        continue;
      }
      for (const int reals : link_formats(data, usual)) {
        const Placement placement = reals == usual.storage.link_reals
                                        ? usual
                                        : Placement{usual.backend, {precision, reals}};
        if (!usual.backend->supports(placement.storage)) continue;
        add_timing(report, action + "_hopping", placement, time_hopping(placement, data, noise));
      }
      add_timing(report, action + "_cg_iteration", usual, time_cg_iteration(usual, data, noise));
      if (data.geometry().is_split()) add_halo(report, engine.backend(), data.action, precision);
      if (solve_too) {
        solves_.push_back(
            {usual.backend->name(), QuarkSolver::make(plan, data)->solve(noise, goal_).result});
      }
    }
  }

  /// With the CG of its Wilson kernel, for comparison.
  void time_overlap(Report& report, const SolvePlan& plan, const DiracData& data,
                    const QuarkField& noise, bool solve_too) {
    const Placement& usual = plan.inner.front();
    const auto kernel = std::make_shared<OverlapKernel>(plan, data);
    add_timing(report, "wilson_cg_iteration", usual,
               time_cg_iteration(usual, data.kernel(), noise));
    add_timing(report, "overlap_sign", usual,
               time_sign_function(kernel->sign(usual), usual.storage, noise));
    if (!solve_too) return;
    solves_.push_back(
        {usual.backend->name(), OverlapSolver(kernel, data).solve(noise, goal_).result});
  }

  /// Every form of link for the plain operators, unless the user chose one.
  std::vector<int> link_formats(const DiracData& data, const Placement& usual) const {
    const bool every = engine_options_.links == LinkChoice::automatic && data.action.is_plain() &&
                       usual.backend->supports({usual.storage.precision, 12});
    return every ? std::vector{18, 12, 8} : std::vector{usual.storage.link_reals};
  }

  void add_timing(Report& report, const std::string& kernel, const Placement& placement,
                  const Timing& timing) const {
    const Storage& storage = placement.storage;
    const double gflops = timing.flops / timing.seconds / 1e9;
    const double rate = timing.bytes / timing.seconds;
    report.line("{:<24} {:<9} {:>5} {:>12.1f} {:>9.1f} {:>8.1f} {:>7.0f}%", kernel,
                name(storage.precision), storage.link_reals, 1e6 * timing.seconds, gflops,
                rate / 1e9, 100 * rate / copy_rate_);
    report.json()["results"].push_back({{"kernel", kernel},
                                        {"backend", placement.backend->name()},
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
                name(engine_options_.method), goal_.tolerance);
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
      std::string remark = result.failure();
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
  EngineOptions engine_options_;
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
