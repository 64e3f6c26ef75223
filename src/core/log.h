#pragma once

#include <fmt/format.h>

#include <functional>
#include <string_view>
#include <utility>

/// Messages for people, on standard error. Only warnings and errors show unless asked.
namespace wcg::log {

enum class Level { debug, info, warning, error, off };

void set_level(Level level);
/// Every message goes through `reword` from now on.
void set_wording(std::string (*reword)(std::string_view));
/// And then to `handler`, in place of standard error, unless that is null.
void set_handler(std::function<void(Level, std::string_view)> handler);
bool has_handler();
bool enabled(Level level);
void write(Level level, std::string_view message);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  if (enabled(Level::debug)) write(Level::debug, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace wcg::log
