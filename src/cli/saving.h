#pragma once

#include <functional>

#include "cli/command.h"
#include "core/error.h"
#include "core/log.h"

namespace wcg::cli {

/// Runs `write` and logs its InputError, so that a full disk does not cost the user the figures.
inline ExitStatus save_or_log(const std::function<void()>& write) {
  try {
    write();
    return ExitStatus::done;
  } catch (const InputError& error) {
    log::error("{}", error.what());
    return ExitStatus::bad_input;
  }
}

}  // namespace wcg::cli
