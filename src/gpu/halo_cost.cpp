#include "gpu/halo_cost.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "core/timing.h"
#include "gpu/ghost_exchange.h"

namespace wcg::gpu {
namespace {

constexpr int repeats = 21;

TimedRun timed(const std::function<void()>& part) {
  return [part] {
    const Stopwatch clock;
    part();
    return clock.seconds();
  };
}

/// The ranks of a host take turns, so that each has its device to itself.
double seconds_alone(const Communicator& ranks, const std::function<void()>& part) {
  const int turns = std::ranges::max(ranks.gather(ranks.ranks_on_host()));
  double slowest = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const bool is_due = turn == ranks.rank_on_host();
    slowest = ranks.max(is_due ? std::max(slowest, median_seconds(repeats, timed(part))) : slowest);
  }
  return slowest;
}

}  // namespace

HaloCost measure_halo(Backend& backend, const Action& action, Precision precision) {
  const Communicator& ranks = backend.geometry().ranks();
  const auto field = backend.make_field(action.vectors(Subset::even, precision));
  backend.apply({.result = field.get()});
  GhostExchange& exchange = backend.exchange(Halo::faces(backend.geometry(), action.reach()));

  const double pack = seconds_alone(ranks, [&] {
    exchange.start({field.get(), action.is_staggered() ? 0 : 1});
    exchange.await_packing();
  });
  const double transfer =
      ranks.max(median_seconds(repeats, timed([&] { exchange.transfer(); }), ranks));
  const double unpack = seconds_alone(ranks, [&] {
    exchange.unpack();
    backend.finish();
  });
  return {exchange.bytes(), pack, transfer, unpack};
}

}  // namespace wcg::gpu
