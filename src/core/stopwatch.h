#pragma once

#include <atomic>
#include <chrono>

namespace wcg {

/// Wall-clock time since construction.
class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// The seconds that this process has waited for shaders to compile.
inline std::atomic<double> compile_seconds = 0;
inline void note_compiling(double seconds) { compile_seconds = compile_seconds + seconds; }

/// Wall-clock time since construction, but for the compiling.
class WorkClock {
 public:
  double seconds() const { return clock_.seconds() - (compile_seconds - compiled_before_); }

 private:
  Stopwatch clock_;
  double compiled_before_ = compile_seconds;
};

}  // namespace wcg
