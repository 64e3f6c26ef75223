#include "cli/action_options.h"
#include "cli/bench_solves.h"
#include "cli/command.h"
#include "cli/gauge_options.h"
#include "cli/residual_plot.h"
#include "cli/run_heading.h"
#include "cli/solver_options.h"
#include "cli/update_rows.h"
#include "core/log.h"
#include "core/progress.h"
#include "fermion/overlap/overlap_kernel.h"
#include "fermion/quark_solver.h"
#include "fermion/solve_plan.h"
#include "gpu/copy_rate.h"
#include "gpu/halo_cost.h"
#include "lattice/gauge_observables.h"
#include "lattice/source.h"
#include "verify/benchmark.h"

namespace wcg::cli {
namespace {

constexpr const char* thermalised = "thermalised";

/// With three significant digits or more, and no exponent.
std::string rate_text(double rate) {
  const double decimals = rate > 0 ? std::clamp(2 - std::floor(std::log10(rate)), 0.0, 9.0) : 0;
  return fmt::format("{:.{}f}", rate, static_cast<int>(decimals));
}

class BenchCommand final : public Command {
 public:
  void declare(Options& options) override {
    gauge_.declare(options);
    options.reword("--gauge",
                   "The gauge field (default: thermalised, made by heat bath at beta 6)");
    options.show_only("--gauge", {thermalised, "random", "unit", "FILE"});
    options.reword("--lattice",
                   "Even extents (default: a file's own, or else 16^3x32; without a GPU, 8^3x16)");
    actions_.declare(options);
    actions_.declare_smearing(options);
    declare_solver_options(options, solve_options_, goal_, "each one available");
    options.reword("--action", "The Dirac operator (default: each one but overlap and mobius)");
    options.reword("--solver", "Of the timed solves; auto, the default, is cg here");
    options.reword("--precision", "Of the inner solver (default: each one available)");
    options.reword("--links", "Reals stored per link (default: several)");
    declare_shaders_option(options, solve_options_.context);
    plot_.declare(options);
    outputs_.declare(options);
    options.flag("--updates", updates_only_, "Time only the gauge and spin updates");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    const bool thermalises = gauge_.gauge == thermalised;
    if (thermalises) gauge_.gauge = "unit";
    outputs_.check(gauge_.inputs(), {plot_.output()});
    const std::vector<Action> actions =
        actions_.actions_or_samples(thermalises ? BenchmarkField::light_quark : nullptr);
    gauge_.make_room_for(actions);
    std::vector<Context> contexts = open_contexts(actions);
    if (!contexts.front().is_hardware_gpu()) gauge_.default_lattice = {8, 8, 8, 16};
    const Geometry geometry = gauge_.geometry();

    RunHeading heading{contexts, solve_options_.context, geometry, "", {}, gauge_.seed};
    LoadedGauge gauge{};
    if (!updates_only_) {
      gauge = thermalises ? thermalised_field(contexts, geometry) : gauge_.load();
      heading.field = gauge.description;
      heading.actions = actions;
    }
    heading.add_to(report);
    if (updates_only_ || !actions_.given()) report_update_rates(report, contexts, geometry);
    if (updates_only_) return ExitStatus::done;

    Progress progress("timing");
    double done = 0;
    for (Context& context : contexts) {
      start_table(report, context);
      for (const Action& action : actions) {
        time_operator(report, context, gauge.field, action, &action == actions.data());
        progress.update(++done / static_cast<double>(contexts.size() * actions.size()));
      }
    }
    if (!solves_.has_double() && !solve_options_.precision)
      solve_on_host(gauge.field, actions.front());
    return report_solves(report, actions.front());
  }

 private:
  std::vector<Context> open_contexts(const std::vector<Action>& actions) {
    const bool names_multigrid = solve_options_.method == Method::multigrid ||
                                 solve_options_.multigrid != multigrid::Options();
    solve_options_.validate(names_multigrid ? actions.front() : actions.back());
    solve_options_.context.is_long_job = true;
    solve_options_.context.slices = actions.front().slices();
    std::vector<Context> contexts = Context::each(solve_options_.context);
    if (contexts.size() > 1 && solve_options_.precision == Precision::double_)
      contexts.erase(contexts.begin());
    contexts.front().warn_if_software();
    return contexts;
  }

  LoadedGauge thermalised_field(std::vector<Context>& contexts, const Geometry& geometry) const {
    log::info("thermalising a field");
    const auto compute = std::ranges::find(contexts, BackendChoice::compute, &Context::choice);
    Context& context = compute != contexts.end() ? *compute : contexts.front();
    const auto field =
        std::make_shared<GaugeField>(BenchmarkField::make(context.backend(geometry), gauge_.seed));
    return {field,
            fmt::format("quenched at beta {:.1f}, {} sweeps from a cold start, plaquette {:.6f}",
                        BenchmarkField::beta, BenchmarkField::sweeps, plaquette(*field).mean()),
            geometry.lattice_volume()};
  }

  QuarkField noise_for(const Geometry& geometry, const Action& action) const {
    return gaussian_vectors(geometry, action.vectors(), gauge_.seed);
  }

  /// Mixed precision needs something to be compared with.
  void solve_on_host(const std::shared_ptr<const GaugeField>& field, const Action& action) {
    Context host({BackendChoice::cpu});
    SolveOptions options = solve_options_;
    options.method = options.method.value_or(Method::cg);
    solves_.add(host.name(), QuarkSolver(SolvePlan::make(host, options, field, action))
                                 .solve(noise_for(field->geometry(), action), goal_)
                                 .result);
  }

  void start_table(Report& report, const Context& context) {
    copy_rate_ = context.device() ? gpu::copy_rate(*context.device()) : host_copy_rate();
    copy_rate_ = Communicator::world().sum(copy_rate_);
    if (!report.json().contains("copy_gbs")) report.json()["copy_gbs"] = copy_rate_ / 1e9;
    report.line("\n{}: a plain copy moves {} GB/s", context.name(), rate_text(copy_rate_ / 1e9));
    report.line("{:<24} {:<9} {:>5} {:>12} {:>9} {:>8} {:>8}", "kernel", "precision", "links",
                "microseconds", "GFlop/s", "GB/s", "of copy");
  }

  void time_operator(Report& report, Context& context,
                     const std::shared_ptr<const GaugeField>& field, const Action& action,
                     bool solve_too) {
    const Geometry& geometry = field->geometry();
    Backend& backend = context.backend(geometry);
    const QuarkField noise = noise_for(geometry, action);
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
      if (solve_too) solves_.add(backend.name(), QuarkSolver(plan).solve(noise, goal_).result);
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
    report.line("{:<24} {:<9} {:>5} {:>12.1f} {:>9} {:>8} {:>7.0f}%", kernel,
                name(storage.precision), storage.link_reals, 1e6 * timing.seconds,
                rate_text(gflops), rate_text(rate / 1e9), 100 * rate / copy_rate_);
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
    const std::string method = name(solve_options_.method.value_or(Method::cg));
    const std::string correction = name(solve_options_.context.correction);
    report.line("\nTime to solution, {}, from Gaussian noise", to_string(action));
    report.line(
        "by {} to {}, in at most {} iterations; --links {} --correction {}{}", method,
        goal_.tolerance, goal_.max_iterations, name(solve_options_.links), correction,
        solve_options_.deflate ? fmt::format(" --deflate {}", *solve_options_.deflate) : "");
    report.json().update({{"source", "gaussian"},
                          {"solver", method},
                          {"tol", goal_.tolerance},
                          {"max_iterations", goal_.max_iterations},
                          {"correction", correction}});
    if (solve_options_.deflate) report.json()["deflate"] = *solve_options_.deflate;
    solves_.add_to(report);
    for (const TimedSolves::Solve& solve : solves_.all())
      plot_.add(solve.label(), solve.result.history);
    const ExitStatus drawn = plot_.save(to_string(action), goal_.tolerance);
    return solves_.converged() ? drawn : ExitStatus::failed;
  }

  GaugeOptions gauge_{thermalised};
  ActionOptions actions_;
  SolveOptions solve_options_;
  Goal goal_;
  bool updates_only_ = false;
  double copy_rate_ = 0;
  TimedSolves solves_;
  ResidualPlot plot_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> make_bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace wcg::cli
