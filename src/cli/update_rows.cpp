#include "cli/update_rows.h"

#include "core/stopwatch.h"
#include "gauge/heat_bath.h"
#include "gauge/moving_links.h"
#include "verify/benchmark.h"
#include "verify/kernel_checks.h"
#include "verify/spin_checks.h"

namespace wcg::cli {
namespace {

/// The rows of one context.
class UpdateRates {
 public:
  UpdateRates(Report& report, Context& context) : report_(report), context_(context) {}

  void add_gauge(const Geometry& geometry) {
    Backend& backend = context_.backend(geometry);
    const auto field = backend.make_field(moving_link_type(backend));
    copy(GaugeField::unit(geometry), *field);
    const std::string size = to_string(geometry.lattice());
    const Index links = dimensions * geometry.lattice_volume();
    add({"heat_bath", size, "split", "philox"}, links,
        [&](Index sweep) { heat_bath_sweep(*field, 6, {}, sweep); });
    add({"overrelaxation", size, "split", "none"}, links,
        [&](Index /*sweep*/) { overrelaxation_sweep(*field); });
  }

  void add_spins(spin::Model model, spin::Layout layout, Generator generator) {
    // A GPU needs millions of cells before the start of a pass stops mattering.
    const int gpu_size = model == spin::Model::ising ? 8192 : 4096;
    const spin::Board board(model, context_.is_hardware_gpu() ? gpu_size : 256);
    const auto system = spin::SpinSystem::make(context_, board, layout, {generator});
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
          if (context_.device()) context_.device()->queue().finish();
          return clock.seconds();
        },
        Communicator::world());
    const double rate = static_cast<double>(updates) / seconds;
    report_.line("{:<9} {:<15} {:<12} {:<12} {:<7} {:>12.1f} {:>10.2e}", context_.name(),
                 label.kernel, label.size, label.layout, label.generator, 1e6 * seconds, rate);
    report_.json()["sweeps"].push_back({{"kernel", label.kernel},
                                        {"backend", context_.name()},
                                        {"size", label.size},
                                        {"layout", label.layout},
                                        {"rng", label.generator},
                                        {"microseconds", 1e6 * seconds},
                                        {"updates_per_second", rate}});
  }

  Report& report_;
  Context& context_;
};

}  // namespace

void add_update_checks(std::vector<Check>& checks, std::vector<Context>& contexts,
                       const Geometry& geometry, std::uint64_t seed, bool thorough) {
  for (Context& context : contexts) {
    if (!context.device()) continue;
    const auto add = [&](const std::vector<Check>& more) {
      checks.insert(checks.end(), more.begin(), more.end());
    };
    Backend& backend = context.backend(geometry);
    if (!thorough) {
      add(check_kernels(backend, heat_bath_kernels(), Precision::single, seed));
      continue;
    }
    add(check_random(context, seed));
    for (const Precision precision : {Precision::single, Precision::double_}) {
      if (!backend.supports({precision})) continue;
      add(check_kernels(backend, all_kernels(), precision, seed));
      add({check_slice_sums(backend, precision, seed)});
    }
    add(spin::check_spin_models(context, seed));
  }
}

void report_update_rates(Report& report, std::vector<Context>& contexts, const Geometry& geometry) {
  report.line("\nOne sweep over all links or spins");
  report.line("{:<9} {:<15} {:<12} {:<12} {:<7} {:>12} {:>10}", "back end", "kernel", "size",
              "layout", "rng", "microseconds", "updates/s");
  for (Context& context : contexts) {
    UpdateRates rates(report, context);
    rates.add_gauge(geometry);
    for (const spin::Model model : {spin::Model::ising, spin::Model::xy}) {
      for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
        rates.add_spins(model, spin::Layout::split, generator);
      }
      if (context.device()) rates.add_spins(model, spin::Layout::interleaved, Generator::philox);
    }
  }
}

}  // namespace wcg::cli
