#include "cli/chain_command.h"
#include "cli/command.h"
#include "cli/random_options.h"
#include "cli/solver_options.h"
#include "ensemble/quenched_chain.h"

namespace wcg::cli {
namespace {

class GenerateCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.real("--beta", beta_, "The coupling 6/g^2 of the gauge action");
    options.integer("--overrelax", quenched_.overrelaxations, 0,
                    fmt::format("Over-relaxations after the heat bath of each sweep (default: {})",
                                quenched_.overrelaxations),
                    1000);
    chain_command_.declare(options);
    declare_chain_random_options(options, quenched_.random);
    declare_context_options(options, context_options_);
  }

  bool can_use_ranks() const override { return true; }

  ExitStatus run(Report& report) override {
    if (!beta_) throw InputError("give the coupling, such as --beta 6.0");
    quenched_.beta = *beta_;
    validate_chain(quenched_.beta, quenched_.random);
    quenched_.action = chain_command_.gauge_action();
    chain_command_.make_room_for(1);
    const Geometry geometry = chain_command_.geometry();
    Context context(context_options_);
    context.warn_if_software();
    QuenchedChain chain(context.backend(geometry), quenched_);

    report_context(report, context, geometry);
    report.row("beta", "{}", quenched_.beta);
    report.json().update({{"beta", quenched_.beta},
                          {"overrelax", quenched_.overrelaxations},
                          {"rng", name(quenched_.random.generator)},
                          {"seed", quenched_.random.seed}});
    return chain_command_.run(report, chain, quenched_.random.seed,
                              "Quenched SU(3), " + to_string(quenched_.action, quenched_.beta));
  }

 private:
  std::optional<double> beta_;
  QuenchedOptions quenched_;
  ChainCommand chain_command_{{.step = "sweep", .steps = "sweeps", .plotted = {"plaquette"}}};
  ContextOptions context_options_;
};

}  // namespace

std::unique_ptr<Command> make_generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace wcg::cli
