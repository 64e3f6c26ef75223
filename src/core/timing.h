#pragma once

#include <functional>

#include "core/communicator.h"

namespace wcg {

/// Does some work, and returns the seconds that it took.
using TimedRun = std::function<double()>;

/// The seconds per call of run(calls), with as many calls as take about `seconds`, up to a limit.
TimedRun per_call(double seconds, int most_calls, std::function<double(int calls)> run);

/// Repeats `run` until it has stopped getting faster. Under OpenGL an idle GPU lowers its clock to
/// a fifth or so, and only a sustained load raises it again. All `ranks` make equally many runs.
void warm_up(const TimedRun& run, const Communicator& ranks = {});

/// The median of `repeats` runs after a warm-up; for no repeats, one plain run.
double median_seconds(int repeats, const TimedRun& run, const Communicator& ranks = {});

}  // namespace wcg
