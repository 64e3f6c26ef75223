#pragma once

#include <array>
#include <exception>

#include "core/communicator.h"

namespace wcg::cli {

/// While it lives, Ctrl-C, SIGTERM, a hang-up and a closed pipe ask the program to stop instead of
/// ending it.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  static bool requested();

  /// What stop_if_requested() throws.
  struct Stop : std::exception {};
  /// On all ranks together.
  static void stop_if_requested(const Communicator& ranks);

 private:
  std::array<void (*)(int), 4> old_handlers_{};
};

}  // namespace wcg::cli
