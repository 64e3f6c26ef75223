#pragma once

#include <span>
#include <string>

#include "core/error.h"
#include "core/parallel.h"

namespace wcg::io {

/// A plain file, open for reading at any offset. Failures are InputErrors that give the cause and
/// leave the file's name to read_input().
class InputFile {
 public:
  explicit InputFile(std::string path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  const std::string& path() const { return path_; }
  Index size() const { return size_; }

  void read(Index offset, std::span<char> bytes) const;
  /// `count` bytes from `offset`. Nothing is allocated unless the file holds them.
  std::string read(Index offset, Index count) const;
  /// The first `count` bytes, or all of a shorter file.
  std::string head(Index count) const { return read(0, std::min(count, size_)); }

 private:
  void require(Index offset, Index count) const;

  std::string path_;
  Index size_;
  int descriptor_;
};

/// Returns read(file), and puts the file's name before the message of any InputError.
template <typename Read>
auto read_input(const std::string& path, const Read& read) {
  try {
    return read(InputFile(path));
  } catch (const InputError& error) {
    throw InputError("cannot read '{}': {}", path, error.what());
  }
}

}  // namespace wcg::io
