#include "core/timing.h"

#include <algorithm>
#include <vector>

#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg {
namespace {

constexpr double steady_seconds = 0.5;
constexpr double longest_warm_up = 3;
constexpr double noticeable_gain = 0.98;

}  // namespace

TimedRun per_call(double seconds, int most_calls, std::function<double(int calls)> run) {
  return [=, run = std::move(run), calls = 1]() mutable {
    const double each = run(calls) / calls;
    calls = static_cast<int>(std::clamp<double>(seconds / each, 1, most_calls));
    return each;
  };
}

void warm_up(const TimedRun& run, const Communicator& ranks) {
  // The first run may compile shaders, while the device cools down.
  const double first = run();
  const Stopwatch clock;
  double best = first;
  double last_gain = 0;
  while (ranks.all(clock.seconds() < std::min(last_gain + steady_seconds, longest_warm_up))) {
    const double seconds = run();
    if (seconds > noticeable_gain * best) continue;
    best = seconds;
    last_gain = clock.seconds();
  }
  log::debug("a warm-up of {:.2f} s made it {:.2f} times faster", clock.seconds(), first / best);
}

double median_seconds(int repeats, const TimedRun& run, const Communicator& ranks) {
  if (repeats == 0) return run();
  warm_up(run, ranks);
  std::vector<double> seconds(repeats);
  std::ranges::generate(seconds, run);
  std::ranges::sort(seconds);
  return (seconds[(repeats - 1) / 2] + seconds[repeats / 2]) / 2;
}

}  // namespace wcg
