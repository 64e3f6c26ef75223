#include "cli/interrupt.h"

#include <atomic>
#include <csignal>

namespace wcg::cli {
namespace {

std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) { stop_requested = true; }

}  // namespace

Interrupt::Interrupt()
    : old_handlers_{std::signal(SIGINT, request_stop), std::signal(SIGTERM, request_stop)} {}

Interrupt::~Interrupt() {
  std::signal(SIGINT, old_handlers_[0]);
  std::signal(SIGTERM, old_handlers_[1]);
}

bool Interrupt::requested() { return stop_requested; }

}  // namespace wcg::cli
