#include "core/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>
#include <utility>

#include "core/error.h"

namespace wcg {
namespace {

constexpr int most_symbolic_links = 40;
constexpr mode_t new_file_mode = 0666;
constexpr const char* open_files_folder = "/proc/self/fd";

/// Unlike std::filesystem::canonical, this also follows a link to a file that is not there yet.
std::string follow_links(std::filesystem::path path) {
  for (int i = 0; i < most_symbolic_links; ++i) {
    std::error_code not_a_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Short whatever the target's name, and distinct among hosts that share a file system.
std::string temporary_name() {
  std::random_device random;
  return fmt::format("wilsoncg-{:08x}{:08x}.partial", random(), random());
}

}  // namespace

AtomicFile::AtomicFile(std::string path, const Communicator& ranks)
    : ranks_(ranks),
      path_(std::move(path)),
      target_(follow_links(path_)),
      temporary_path_(folder_of(target_) / ranks.first(temporary_name())) {
  ranks_.on_first([this] { create(); });
}

void AtomicFile::create() {
  if (path_.empty()) throw InputError("the name of the file to write is empty");
  std::error_code reported_below;
  std::filesystem::create_directories(folder_of(target_), reported_below);
  struct stat old {};
  const bool replaces = stat(path_.c_str(), &old) == 0;
  if (!replaces && errno != ENOENT) fail();
  if (replaces && !S_ISREG(old.st_mode)) {
    throw InputError("cannot write '{}': it is a folder or a device; name a plain file", path_);
  }
  if (replaces && access(path_.c_str(), W_OK) != 0) fail();
  open_temporary();
  // Some file systems have no permissions, which is no reason to lose the data.
  if (replaces) static_cast<void>(fchmod(descriptor_, old.st_mode & 0777));
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (named_) unlink(temporary_path_.c_str());
}

// Where the system can, the file has no name until it is whole, so that a kill leaves no litter.
// Other ranks need a name to open it by.
void AtomicFile::open_temporary() {
#ifdef O_TMPFILE
  if (ranks_.is_alone() && access(open_files_folder, X_OK) == 0) {
    descriptor_ = open(folder_of(target_).c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, new_file_mode);
    if (descriptor_ >= 0) return;
  }
#endif
  descriptor_ =
      open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
  if (descriptor_ < 0) fail();
  named_ = true;
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  ranks_.on_first([&] {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) fail();
      if (written > 0) bytes = bytes.subspan(written);
    }
  });
}

void AtomicFile::write_shared(Index bytes, const std::function<void(SharedFile&, Index)>& fill) {
  Index end = 0;
  ranks_.on_first([&] {
    end = lseek(descriptor_, bytes, SEEK_CUR);
    if (end < 0 || ftruncate(descriptor_, end) != 0 || fsync(descriptor_) != 0) fail();
  });
  const Index offset = ranks_.first(end) - bytes;
  ranks_.together([&] {
    try {
      const auto file = ranks_.open(temporary_path_, SharedFile::Mode::write);
      fill(*file, offset);
      file->sync();
    } catch (const InputError& error) {
      throw InputError("cannot write '{}': {}", path_, error.what());
    }
  });
}

void AtomicFile::commit() {
  ranks_.on_first([this] { publish(); });
}

void AtomicFile::publish() {
  if (fsync(descriptor_) != 0) fail();
  if (!named_) {
    const std::string unnamed = fmt::format("{}/{}", open_files_folder, descriptor_);
    named_ = linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_path_.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
    if (!named_) fail();
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (std::rename(temporary_path_.c_str(), target_.c_str()) != 0) fail();
  named_ = false;
}

void AtomicFile::fail() const {
  throw InputError("cannot write '{}': {}", path_, std::strerror(errno));
}

void write_text_file(const std::string& path, std::string_view text, const Communicator& ranks) {
  AtomicFile file(path, ranks);
  file.write(text);
  file.commit();
}

void require_writable(const std::string& path, const Communicator& ranks) {
  const AtomicFile trial(path, ranks);
}

}  // namespace wcg
