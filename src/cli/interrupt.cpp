#include "cli/interrupt.h"

#include <atomic>
#include <csignal>

namespace wcg::cli {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) { stop_requested = true; }

}  // namespace

Interrupt::Interrupt() {
  for (std::size_t i = 0; i < stop_signals.size(); ++i) {
    old_handlers_[i] = std::signal(stop_signals[i], request_stop);
    // Under nohup, a run is meant to outlive its terminal.
    if (stop_signals[i] == SIGHUP && old_handlers_[i] == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  }
}

Interrupt::~Interrupt() {
  for (std::size_t i = 0; i < stop_signals.size(); ++i) {
    std::signal(stop_signals[i], old_handlers_[i]);
  }
}

void Interrupt::stop_if_requested(const Communicator& ranks) {
  if (ranks.any(requested())) throw Stop();
}

bool Interrupt::requested() { return stop_requested; }

}  // namespace wcg::cli
