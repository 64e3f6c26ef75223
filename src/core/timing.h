#pragma once

#include <functional>

namespace wcg {

/// Does some work, and returns the seconds that it took.
using TimedRun = std::function<double()>;

/// Repeats `run` until it has stopped getting faster. Under OpenGL an idle GPU lowers its clock to
/// a fifth or so, and only a sustained load raises it again.
void warm_up(const TimedRun& run);

/// The median of `repeats` runs after a warm-up; for no repeats, one plain run.
double median_seconds(int repeats, const TimedRun& run);

}  // namespace wcg
