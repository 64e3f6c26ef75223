#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/communicator.h"

namespace wcg {

/// A file that appears under its name only once it is whole. Until commit(), any older file of that
/// name is untouched, whatever happens to the disk or the process. Failures are InputErrors.
/// Missing folders are made, a symbolic link is written through, and a replaced file keeps its
/// permissions.
/// Of several ranks, all make the same calls and all learn of a failure; the first one writes.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path, const Communicator& ranks = {});
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  const std::string& path() const { return path_; }
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  /// For several ranks: leaves room for `bytes`, and has each fill its parts of that room, which
  /// starts at the offset that `fill` is given.
  void write_shared(Index bytes, const std::function<void(SharedFile&, Index offset)>& fill);
  void commit();

 private:
  void create();
  void publish();
  void open_temporary();
  [[noreturn]] void fail() const;

  Communicator ranks_;
  std::string path_;
  /// Where `path_` leads after any symbolic links.
  std::string target_;
  std::string temporary_path_;
  /// Whether a file of ours is at `temporary_path_`.
  bool named_ = false;
  int descriptor_ = -1;
};

/// Of several ranks, only the first writes.
void write_text_file(const std::string& path, std::string_view text,
                     const Communicator& ranks = {});

/// Throws now what writing to `path` would throw, so that no long computation is lost to a typo.
void require_writable(const std::string& path, const Communicator& ranks = {});

}  // namespace wcg
