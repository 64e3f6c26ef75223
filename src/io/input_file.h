#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/communicator.h"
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
  /// Throws unless the file holds `count` bytes from `offset`.
  void require(Index offset, Index count) const;

 private:
  std::string path_;
  Index size_;
  int descriptor_;
};

/// Returns read(file), and puts the file's name before the message of any InputError. If one
/// of the `ranks` cannot open the file, none goes on.
template <typename Read>
auto read_input(const std::string& path, const Communicator& ranks, const Read& read) {
  try {
    std::optional<InputFile> file;
    ranks.together([&] { file.emplace(path); });
    return read(*file);
  } catch (const InputError& error) {
    throw InputError("cannot read '{}': {}", path, error.what());
  }
}

}  // namespace wcg::io
