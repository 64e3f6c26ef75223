#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/plot_option.h"
#include "cli/random_options.h"
#include "cli/solver_options.h"
#include "cli/spin_report.h"
#include "core/log.h"
#include "core/progress.h"
#include "ensemble/chain_run.h"
#include "io/output_rules.h"
#include "spin/picture.h"

namespace wcg::cli {
namespace {

class SpinCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.argument("MODEL", model_, "ising (heat bath) or xy (Metropolis)");
    options.integer("--size", size_, 2, fmt::format("Spins along a side (default: {})", size_),
                    1 << 16);
    options.reals("--temperature", temperatures_, "One or more, in units of the coupling");
    options.choice("--start", start_, "From aligned spins or from random ones (default: cold)");
    options.integer("--thermalize", schedule_.thermalize, 0,
                    fmt::format("Sweeps before measuring (default: {})", schedule_.thermalize));
    options.integer("--sweeps", schedule_.sweeps, 1,
                    fmt::format("Measured at each temperature (default: {})", schedule_.sweeps));
    options.choice("--layout", layout_,
                   "A texture for each colour, or one for both (default: split)");
    declare_random_options(options, random_);
    declare_plot_option(options, plot_, "Plot the observables against the temperature");
    options.text("--picture,--output", "FILE.png", picture_, "Save a picture of the last spins");
    outputs_.declare(options);
    declare_context_options(options, context_options_);
  }

  ExitStatus run(Report& report) override {
    const spin::Board board(parse_name<spin::Model>(model_, "the model"), size_);
    validate();
    const Context context(context_options_);
    context.warn_if_software();
    const auto system = spin::SpinSystem::make(context, board, layout_, random_);
    spin::Simulation simulation(*system, schedule_);
    const std::vector<spin::Thermodynamics> results = scan(simulation, board);

    report_device(report, std::span(&context, 1));
    report.row("model", "{0}, {1}x{1}, {2}, {3}", name(board.model()), size_, name(layout_),
               name(random_.generator));
    report.row("sweeps", "{} after {} to thermalize, {:.3g} updates a second", schedule_.sweeps,
               schedule_.thermalize, simulation.updates_per_second());
    report.json().update({{"model", name(board.model())},
                          {"size", size_},
                          {"layout", name(layout_)},
                          {"rng", name(random_.generator)},
                          {"seed", random_.seed},
                          {"thermalize", schedule_.thermalize},
                          {"sweeps", schedule_.sweeps},
                          {"updates_per_second", simulation.updates_per_second()}});
    report_thermodynamics(report, results);
    const ExitStatus plotted = save_or_log([&] {
      if (!plot_.empty()) write_plot(plot_, spin_plot(board, results));
    });
    const ExitStatus drawn = save_or_log([&] {
      if (!picture_.empty()) spin::write_picture(picture_, board, system->spins());
    });
    const bool whole = results.size() == temperatures_.size();
    report.json()["interrupted"] = !whole;
    return std::max({plotted, drawn, whole ? ExitStatus::done : ExitStatus::failed});
  }

 private:
  void validate() const {
    if (temperatures_.empty()) throw InputError("give a temperature, such as --temperature 2.3");
    for (const double temperature : temperatures_) {
      if (temperature <= 0) throw InputError("--temperature must be positive, not {}", temperature);
    }
    const auto check_picture = [](const std::string& path) {
      io::require_fitting_extension(path, {"png"}, "the picture is saved as .png");
    };
    outputs_.check({}, {{"--plot", plot_}, {"--picture", picture_, check_picture}});
    if (random_.generator == Generator::lcg) {
      log::warning("the LCG repeats after 2^32 numbers; use it to compare speeds, not for results");
    }
    if (has_too_few_rounds(random_)) {
      log::warning("TEA's numbers are correlated after {} rounds; for results use --tea-rounds {}",
                   random_.tea_rounds, sound_tea_rounds);
    }
  }

  std::vector<spin::Thermodynamics> scan(spin::Simulation& simulation,
                                         const spin::Board& board) const {
    const std::vector<spin::Spin> start =
        start_ == Start::hot ? spin::random_spins(board, random_.seed) : spin::ordered_spins(board);
    std::vector<spin::Thermodynamics> results;
    Progress progress("sweeping");
    const Interrupt interrupt;
    const auto show_progress = [&](double fraction) {
      Interrupt::stop_if_requested({});
      progress.update((static_cast<double>(results.size()) + fraction) /
                      static_cast<double>(temperatures_.size()));
    };
    try {
      for (const double temperature : temperatures_) {
        results.push_back(simulation.run(start, temperature, show_progress));
      }
    } catch (const Interrupt::Stop&) {
      if (results.empty()) throw Error("interrupted before a temperature was done");
      log::error("interrupted after {} of {} temperatures", results.size(), temperatures_.size());
    }
    return results;
  }

  std::string model_;
  int size_ = 128;
  std::vector<double> temperatures_;
  Start start_ = Start::cold;
  spin::Schedule schedule_;
  spin::Layout layout_ = spin::Layout::split;
  RandomOptions random_;
  std::string plot_;
  std::string picture_;
  Outputs outputs_;
  ContextOptions context_options_;
};

}  // namespace

std::unique_ptr<Command> make_spin_command() { return std::make_unique<SpinCommand>(); }

}  // namespace wcg::cli
