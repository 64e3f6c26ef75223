#include "gpu/halo_cost.h"

#include <algorithm>
#include <array>

#include "core/stopwatch.h"
#include "core/timing.h"
#include "gpu/ghost_exchange.h"

namespace wcg::gpu {

HaloCost measure_halo(Backend& backend, const Action& action, Precision precision) {
  const Communicator& ranks = backend.geometry().ranks();
  const auto field = backend.make_field({action.spins(), 1, precision});
  backend.apply({.result = field.get()});
  GhostExchange& exchange = backend.faces(action.reach());

  std::array<std::vector<double>, 3> seconds;
  const auto time_part = [&](std::vector<double>& record, const std::function<void()>& part) {
    const Stopwatch clock;
    part();
    // This also starts the next part on all ranks at once.
    return record.emplace_back(ranks.max(clock.seconds()));
  };
  const TimedRun run = [&] {
    double total = time_part(seconds[0], [&] {
      exchange.start({field.get(), Parity::even, action.is_staggered() ? 0 : 1});
      exchange.await_packing();
    });
    total += time_part(seconds[1], [&] { exchange.transfer(); });
    return total + time_part(seconds[2], [&] {
             exchange.unpack();
             backend.finish();
           });
  };
  warm_up(run, ranks);
  for (std::vector<double>& record : seconds) std::ranges::sort(record);
  const auto median = [&](int part) { return seconds[part][seconds[part].size() / 2]; };
  return {exchange.bytes(), median(0), median(1), median(2)};
}

}  // namespace wcg::gpu
