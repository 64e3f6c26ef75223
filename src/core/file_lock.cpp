#include "core/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "core/error.h"

namespace wcg {

FileLock::FileLock(const std::string& path, const Communicator& ranks)
    : lock_path_(path + ".lock") {
  ranks.on_first([this] { held_ = acquire(); });
  held_ = ranks.any(held_);
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  unlink(lock_path_.c_str());
  close(descriptor_);
}

bool FileLock::acquire() {
  while (true) {
    descriptor_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw InputError("cannot write '{}': {}", lock_path_, std::strerror(errno));
    }
    // Any other failure is a file system without locks, where a run must still be possible.
    const bool taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    // A holder that has just finished has removed the file that was opened here.
    struct stat status {};
    const bool removed = fstat(descriptor_, &status) != 0 || status.st_nlink == 0;
    if (!taken && !removed) return true;
    close(std::exchange(descriptor_, -1));
    if (taken) return false;
  }
}

}  // namespace wcg
