#include "core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <memory>

namespace wcg::log {
namespace {

spdlog::level::level_enum to_spdlog(Level level) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err, spdlog::level::off};
  return levels[static_cast<int>(level)];
}

// Not in spdlog's registry, which belongs to the program that uses this library.
spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("wilsoncg", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made.set_pattern("%^%l%$: %v");
    made.set_level(spdlog::level::warn);
    return made;
  }();
  return instance;
}

std::string (*wording)(std::string_view) = [](std::string_view text) { return std::string(text); };
std::function<void(Level, std::string_view)> own_handler;

}  // namespace

void set_handler(std::function<void(Level, std::string_view)> handler) {
  own_handler = std::move(handler);
}

bool has_handler() { return own_handler != nullptr; }

void set_level(Level level) { logger().set_level(to_spdlog(level)); }

void set_wording(std::string (*reword)(std::string_view)) { wording = reword; }

bool enabled(Level level) { return logger().should_log(to_spdlog(level)); }

void write(Level level, std::string_view message) {
  if (!enabled(level)) return;
  own_handler ? own_handler(level, wording(message))
              : logger().log(to_spdlog(level), "{}", wording(message));
}

}  // namespace wcg::log
