#pragma once

#include <string>

#include "core/communicator.h"

namespace wcg {

/// The sole right to write a file, among all processes that ask for it. It is a lock on PATH.lock,
/// which the system releases if the process is killed. Of several ranks, the first holds it.
class FileLock {
 public:
  /// The folder must exist. Does not wait: see is_held().
  FileLock(const std::string& path, const Communicator& ranks);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another process has it.
  bool is_held() const { return held_; }

 private:
  bool acquire();

  std::string lock_path_;
  int descriptor_ = -1;
  bool held_ = false;
};

}  // namespace wcg
