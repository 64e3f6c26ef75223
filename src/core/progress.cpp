#include "core/progress.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <utility>

#include "core/interruption.h"
#include "core/log.h"

namespace wcg {
namespace {

constexpr double seconds_between_bars = 0.5;
constexpr double seconds_between_lines = 10;
constexpr int bar_width = 24;
constexpr const char* erase_line = "\r\033[K";

std::atomic<int> running_tasks = 0;

std::string format_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Progress::Progress(std::string task, bool even_inside_another)
    : task_(std::move(task)), is_shown_(running_tasks++ == 0 || even_inside_another) {}

Progress::~Progress() {
  --running_tasks;
  if (bar_drawn_) std::fputs(erase_line, stderr);
}

void Progress::update(double fraction) {
  stop_if_interrupted();
  static const bool is_tty = isatty(STDERR_FILENO) != 0;
  const bool terminal = is_tty && !log::has_handler();
  const double now = clock_.seconds();
  const double interval = terminal ? seconds_between_bars : seconds_between_lines;
  if (!is_shown_ || now < last_report_seconds_ + interval) return;
  if (!(fraction > 0) || !log::enabled(log::Level::info)) return;
  last_report_seconds_ = now;

  fraction = std::min(fraction, 1.0);
  const std::string status = fmt::format("{:.0f}%, {} left", 100 * fraction,
                                         format_duration(now * (1 - fraction) / fraction));
  if (!terminal) {
    log::info("{}: {}", task_, status);
    return;
  }
  // The cursor goes back to the start, so that a log line overwrites the bar.
  const std::string bar(static_cast<std::size_t>(fraction * bar_width), '#');
  // Not fmt::print, which throws once the terminal has hung up.
  std::fputs(fmt::format("{}{} [{:<{}}] {}\r", erase_line, task_, bar, bar_width, status).c_str(),
             stderr);
  bar_drawn_ = true;
}

}  // namespace wcg
