#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace wcg {

/// A failure whose message names the cause and, where there is one, the remedy. Like any message
/// below `cli`, it quotes a setting as `max_iterations` or `backend cpu`, for each front end to
/// spell.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A bad option or a bad file.
class InputError : public Error {
 public:
  using Error::Error;
};

/// No usable device, or too little memory.
class ResourceError : public Error {
 public:
  using Error::Error;
};

/// A computation that could not reach the accuracy asked of it.
class NumericalError : public Error {
 public:
  using Error::Error;
};

}  // namespace wcg
