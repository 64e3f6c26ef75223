#pragma once

#include <string>
#include <string_view>

namespace wcg::test {

/// A new empty folder, removed with its contents on destruction.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string file(std::string_view name) const { return path_ + '/' + std::string(name); }

 private:
  std::string path_;
};

std::string read_file(const std::string& path);

/// A path in the project's source tree.
std::string source_path(std::string_view relative);

}  // namespace wcg::test
