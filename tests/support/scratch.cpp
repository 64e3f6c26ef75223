#include "support/scratch.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.h"

namespace wcg::test {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "wilsoncg.XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw Error("cannot make the folder {}", path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read {}", path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string source_path(std::string_view relative) {
  return fmt::format("{}/{}", WILSONCG_SOURCE_DIR, relative);
}

}  // namespace wcg::test
