#include "cli/action_options.h"
#include "cli/chain_command.h"
#include "cli/random_options.h"
#include "cli/solver_options.h"
#include "core/log.h"
#include "ensemble/hmc_chain.h"
#include "verify/kernel_checks.h"

namespace wcg::cli {
namespace {

class HmcCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.real("--beta", beta_, "The coupling 6/g^2 of the gauge action");
    action_options_.declare_dynamical(options);
    options.integers("--flavours", flavours_, 1,
                     "Of each mass: 1 to 4 staggered ones (default: 4), or else 2 (default), or 1 "
                     "of wilson or clover");
    options.reals("--hasenbusch", hmc_.hasenbusch,
                  "Kappas of ever heavier quarks to precondition the first two flavours with");
    options.integers(
        "--hasenbusch-steps", hmc_.hasenbusch_steps, 0,
        "For each, its steps between two kicks of the one before; 0 shares that time scale");
    options.real(
        "--ghost-mu", ghost_mu_,
        fmt::format(
            "The twisted mass of the ghosts that fix the topology of overlap quarks (default: {})",
            hmc_.ghost_mu));
    options.real("--length", hmc_.length, "Of a trajectory (default: 1)");
    options.integer("--steps", hmc_.steps, 1,
                    "Of the coarsest force in a trajectory (default: tuned during thermalization)",
                    100000);
    options.integer("--gauge-steps", hmc_.gauge_steps, 1,
                    "Of the gauge force between two kicks of the quarks (default: 2, or with "
                    "--hasenbusch or --order 4, 1)",
                    1000);
    options.value(
        "--order", "2|4", "Of the integrator (default: 2)", [this](const std::string& given) {
          hmc_.order = 2 + 2 * static_cast<int>(index_of_name(given, {"2", "4"}, "--order"));
        });
    options.value(
        "--solver", "auto|cg|multigrid",
        "Of the force of the lightest wilson or clover quarks (default: auto)",
        [this](const std::string& given) {
          const std::size_t choice = index_of_name(given, {"auto", "cg", "multigrid"}, "--solver");
          if (choice > 0) hmc_.multigrid = choice == 2;
        });
    options.real("--tol", hmc_.goals.energy_tolerance,
                 "The true residual of solves for the accept step (default: 1e-10)");
    options.real("--force-tol", hmc_.goals.force_tolerance,
                 "The residual of solves for forces and the condensate (default: 1e-6)");
    options.integer("--max-iterations", hmc_.goals.max_iterations, 0,
                    fmt::format("Of each solve (default: {})", hmc_.goals.max_iterations));
    options.integer("--noise", hmc_.noise_vectors, 0,
                    "Noise vectors for the condensate; 0 leaves it out (default: 1)",
                    streams_per_trajectory);
    chain_command_.declare(options);
    declare_chain_random_options(options, hmc_.random);
    declare_context_options(options, context_options_);
    options.choice("--correction", context_options_.correction,
                   "Where the double-precision energies are computed (default: auto)");
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    complete_options();
    chain_command_.make_room_for(hmc_.action().reach());
    const Geometry geometry = chain_command_.geometry();
    context_options_.is_long_job = true;
    Context context(context_options_);
    const bool doubles_on_device = context.has_doubles();
    context.warn_if_software();
    HmcChain chain(context, geometry, hmc_);
    if (context.is_hardware_gpu()) require_sound_dynamics(context, hmc_);

    report_context(report, context, geometry);
    const ExitStatus status = chain_command_.run(report, chain, hmc_.random.seed, title());
    report_algorithm(report, chain, doubles_on_device);
    report_work(report, chain);

    constexpr double poor_acceptance = 0.5;
    const Json& json = report.json();
    if (json["trajectories"] >= 5 && json["acceptance"] < poor_acceptance) {
      log::warning("most trajectories were rejected; raise --steps from {}", chain.steps());
    }
    return status;
  }

 private:
  std::string title() const {
    Names quarks;
    for (const auto& [action, flavours] : hmc_.quarks)
      quarks.push_back(fmt::format("{} of {}", flavours, quark_label(action)));
    return fmt::format("{}{}: {}; {}", hmc_.action().smearing.is_none() ? "" : "stout ",
                       name(hmc_.action().kind), join(quarks, " + "),
                       to_string(hmc_.gauge_action, hmc_.beta));
  }

  void complete_options() {
    if (!beta_) throw InputError("give the coupling, such as --beta 5.6");
    const std::vector<Action> actions = action_options_.actions();
    if (flavours_.empty() && actions.size() == 1) flavours_ = {actions[0].is_staggered() ? 4 : 2};
    if (flavours_.size() != actions.size()) {
      throw InputError(
          "give one --kappa or --mass for each entry of --flavours, as in --flavours 2,1 --mass "
          "0.02,0.1; the options describe {} quark{}, and --flavours lists {}",
          actions.size(), actions.size() == 1 ? "" : "s", flavours_.size());
    }
    for (std::size_t n = 0; n < actions.size(); ++n)
      hmc_.quarks.push_back({actions[n], flavours_[n]});
    hmc_.beta = *beta_;
    hmc_.gauge_action = chain_command_.gauge_action();
    if (ghost_mu_ && !hmc_.action().is_overlap())
      throw InputError("--ghost-mu is for --action overlap");
    hmc_.ghost_mu = ghost_mu_.value_or(hmc_.ghost_mu);
    hmc_.tuned = chain_command_.thermalization();
    constexpr Index most_unjudged = 20;
    hmc_.unjudged = std::min(chain_command_.thermalization() / 2, most_unjudged);
    validate_chain(hmc_.beta, hmc_.random);
    hmc_.validate();
  }

  void report_algorithm(Report& report, const HmcChain& chain, bool doubles_on_device) const {
    report.row(
        "integrator",
        "order {}, length {} in {} steps; {} of the gauge force between two kicks of the quarks",
        hmc_.order, hmc_.length, chain.steps(), hmc_.steps_of_gauge_force());
    report.json().update(action_json(hmc_.action()));
    int flavours = 0;
    for (const SeaQuark& quark : hmc_.quarks) {
      report.json()["quarks"].emplace_back(action_json(quark.action))["flavours"] = quark.flavours;
      flavours += quark.flavours;
    }
    if (hmc_.action().is_overlap()) report.json()["ghost_mu"] = hmc_.ghost_mu;
    report.json().update({{"beta", hmc_.beta},
                          {"flavours", flavours},
                          {"hasenbusch", hmc_.hasenbusch},
                          {"hasenbusch_steps", hmc_.steps_of_hasenbusch()},
                          {"order", hmc_.order},
                          {"solver", chain.uses_multigrid() ? "multigrid" : "cg"},
                          {"length", hmc_.length},
                          {"steps", chain.steps()},
                          {"gauge_steps", hmc_.steps_of_gauge_force()},
                          {"correction", doubles_on_device ? "gpu" : "cpu"},
                          {"rng", name(hmc_.random.generator)},
                          {"seed", hmc_.random.seed}});
  }

  static void report_work(Report& report, const HmcChain& chain) {
    for (const std::string& term : chain.describe_terms()) report.row("action", "{}", term);
    const TrajectoryTimes times = chain.times();
    const double share = times.solver_seconds / times.seconds;
    if (std::isfinite(share)) {
      report.row("time", "{:.3g} s a trajectory, {:.0f}% of it in the solver", times.seconds,
                 100 * share);
    }
    Names costs;
    for (const auto& [term, seconds] : times.force_seconds)
      costs.push_back(fmt::format("{} {:.2g} s", term, seconds));
    if (!costs.empty()) report.row("forces", "{}", join(costs, ", "));
    report.json().update({{"force_seconds", times.force_seconds},
                          {"terms", chain.describe_terms()},
                          {"seconds_per_trajectory", times.seconds},
                          {"solver_share", share}});
  }

  std::optional<double> beta_;
  std::vector<int> flavours_;
  std::optional<double> ghost_mu_;
  ActionOptions action_options_;
  HmcOptions hmc_;
  ChainCommand chain_command_{{.step = "trajectory",
                               .steps = "trajectories",
                               .plotted = {"plaquette", "dh", "polyakov", "condensate"},
                               .always_logs = true}};
  ContextOptions context_options_;
};

}  // namespace

std::unique_ptr<Command> make_hmc_command() { return std::make_unique<HmcCommand>(); }

}  // namespace wcg::cli
