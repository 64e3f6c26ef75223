#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace wcg {

/// A file that appears under its name only once it is whole. Until commit(), any older file of that
/// name is untouched, whatever happens to the disk or the process. Failures are InputErrors.
/// A symbolic link is written through, and a replaced file keeps its permissions.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  const std::string& path() const { return path_; }
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  void open_temporary();
  [[noreturn]] void fail() const;

  std::string path_;
  /// Where `path_` leads after any symbolic links.
  std::string target_;
  std::string temporary_path_;
  /// Whether a file of ours is at `temporary_path_`.
  bool named_ = false;
  int descriptor_ = -1;
};

void write_text_file(const std::string& path, std::string_view text);

/// Throws now what writing to `path` would throw, so that no long computation is lost to a typo.
void require_writable(const std::string& path);

}  // namespace wcg
