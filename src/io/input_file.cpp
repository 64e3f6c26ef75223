#include "io/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace wcg::io {
namespace {

static_assert(sizeof(off_t) == sizeof(Index), "compile with -D_FILE_OFFSET_BITS=64");

Index plain_file_size(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) throw InputError("{}", std::strerror(errno));
  if (S_ISDIR(status.st_mode)) throw InputError("it is a folder; name a file");
  if (!S_ISREG(status.st_mode)) throw InputError("it is a pipe or a device; name a plain file");
  if (status.st_size == 0) throw InputError("the file is empty");
  return status.st_size;
}

}  // namespace

InputFile::InputFile(std::string path)
    : path_(std::move(path)),
      size_(plain_file_size(path_)),
      descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError("{}", std::strerror(errno));
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(Index offset, std::span<char> bytes) const {
  require(offset, std::ssize(bytes));
  while (!bytes.empty()) {
    const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw InputError("{}", std::strerror(errno));
    if (count == 0) throw InputError("the file was truncated while it was being read");
    bytes = bytes.subspan(count);
    offset += count;
  }
}

std::string InputFile::read(Index offset, Index count) const {
  require(offset, count);
  std::string bytes(count, '\0');
  read(offset, std::span(bytes));
  return bytes;
}

void InputFile::require(Index offset, Index count) const {
  if (count <= size_ - offset) return;
  throw InputError("the file is truncated: it has {} bytes, but needs at least {}; copy it again",
                   size_, offset + count);
}

}  // namespace wcg::io
