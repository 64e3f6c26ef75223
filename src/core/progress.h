#pragma once

#include <string>

#include "core/stopwatch.h"

namespace wcg {

/// Reports a long task on standard error, with the time left: as a bar on a terminal, and
/// otherwise as an occasional log line. Quick tasks, and as a rule tasks inside another, stay
/// silent.
class Progress {
 public:
  explicit Progress(std::string task, bool even_inside_another = false);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// `fraction` runs from 0 to 1.
  void update(double fraction);

 private:
  std::string task_;
  Stopwatch clock_;
  bool is_shown_;
  bool bar_drawn_ = false;
  double last_report_seconds_ = 0;
};

}  // namespace wcg
