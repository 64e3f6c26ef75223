#include "cli/update_rows.h"

#include "core/stopwatch.h"
#include "measure/benchmark.h"
#include "spin/spin_checks.h"
#include "update/hmc/hmc_checks.h"
#include "update/local_updater.h"
#include "update/update_checks.h"

namespace wcg::cli {
namespace {

/// The rows of one processor.
class UpdateRates {
 public:
  UpdateRates(Report& report, const Processor& processor)
      : report_(report), processor_(processor) {}

  void add_gauge(const Geometry& geometry) {
    const auto updater = update::LocalUpdater::make(processor_.executor(), geometry);
    updater->set_links(GaugeField::unit(geometry));
    const std::string size = to_string(geometry.lattice());
    const Index links = dimensions * geometry.lattice_volume();
    add({"heat_bath", size, "split", "philox"}, links,
        [&](Index sweep) { updater->heat_bath_sweep(6, {}, sweep); });
    add({"overrelaxation", size, "split", "none"}, links,
        [&](Index /*sweep*/) { updater->overrelaxation_sweep(); });
  }

  void add_spins(spin::Model model, spin::Layout layout, Generator generator) {
    // A GPU needs millions of cells before the start of a pass stops mattering.
    const int gpu_size = model == spin::Model::ising ? 8192 : 4096;
    const spin::Board board(model, processor_.is_hardware_gpu() ? gpu_size : 256);
    const auto system = spin::SpinSystem::make(processor_.executor(), board, layout, {generator});
    system->set_spins(spin::ordered_spins(board));
    const spin::Bath bath(model == spin::Model::ising ? 2.3 : 0.9);
    add({name(model), fmt::format("{0}x{0}", board.size()), name(layout), name(generator)},
        board.sites(), [&](Index sweep) { system->sweep(bath, sweep); });
  }

 private:
  struct Label {
    std::string kernel, size, layout, generator;
  };

  void add(const Label& label, Index updates, const std::function<void(Index)>& sweep) {
    Index sweeps_done = 0;
    const double seconds = seconds_per_call(
        1000,
        [&](int sweeps) {
          const Stopwatch clock;
          for (int i = 0; i < sweeps; ++i) sweep(sweeps_done++);
          if (processor_.device()) processor_.device()->queue().finish();
          return clock.seconds();
        },
        Communicator::world());
    const double rate = static_cast<double>(updates) / seconds;
    report_.line("{:<9} {:<15} {:<12} {:<12} {:<7} {:>12.1f} {:>10.2e}", processor_.name(),
                 label.kernel, label.size, label.layout, label.generator, 1e6 * seconds, rate);
    report_.json()["sweeps"].push_back({{"kernel", label.kernel},
                                        {"backend", processor_.name()},
                                        {"size", label.size},
                                        {"layout", label.layout},
                                        {"rng", label.generator},
                                        {"microseconds", 1e6 * seconds},
                                        {"updates_per_second", rate}});
  }

  Report& report_;
  const Processor& processor_;
};

}  // namespace

void add_update_checks(std::vector<Check>& checks, const std::vector<Processor>& processors,
                       const Geometry& geometry, std::uint64_t seed) {
  for (const Processor& processor : processors) {
    if (!processor.device()) continue;
    const gpu::Executor& executor = processor.executor();
    for (const std::vector<Check>& more :
         {update::check_random(executor, seed),
          update::check_gauge_updates(executor, geometry, seed),
          update::check_dynamics(executor, executor.stage == gl::Stage::compute, geometry, seed),
          spin::check_spin_models(executor, seed)}) {
      checks.insert(checks.end(), more.begin(), more.end());
    }
  }
}

void report_update_rates(Report& report, const std::vector<Processor>& processors,
                         const Geometry& geometry) {
  report.line("\nOne sweep over all links or spins");
  report.line("{:<9} {:<15} {:<12} {:<12} {:<7} {:>12} {:>10}", "back end", "kernel", "size",
              "layout", "rng", "microseconds", "updates/s");
  for (const Processor& processor : processors) {
    UpdateRates rates(report, processor);
    rates.add_gauge(geometry);
    for (const spin::Model model : {spin::Model::ising, spin::Model::xy}) {
      for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
        rates.add_spins(model, spin::Layout::split, generator);
      }
      if (processor.device()) rates.add_spins(model, spin::Layout::interleaved, Generator::philox);
    }
  }
}

}  // namespace wcg::cli
