#pragma once

#include <exception>
#include <functional>

// Lets a program that uses the library end a long call.
namespace wcg {

/// Not an Error, so that nothing takes it for a failure to recover from.
struct Interrupted : std::exception {};

inline std::function<bool()> interrupt_check;
/// Set on threads that work beside the caller's, since its check need not be safe there.
inline thread_local bool is_helper_thread = false;

/// Every long loop calls this, or Progress::update(), outside its parallel parts.
inline void stop_if_interrupted() {
  if (!is_helper_thread && interrupt_check && interrupt_check()) throw Interrupted();
}

}  // namespace wcg
