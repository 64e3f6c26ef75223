#pragma once

#include <array>

namespace wcg::cli {

/// While it lives, Ctrl-C and SIGTERM ask the program to stop instead of ending it.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  static bool requested();

 private:
  std::array<void (*)(int), 2> old_handlers_;
};

}  // namespace wcg::cli
