#include "core/version.h"

#include <fmt/format.h>

#include <fstream>
#include <functional>
#include <sstream>

namespace wcg {

const char* version() { return WILSONCG_VERSION; }

const std::string& build_digest() {
  static const std::string digest = [] {
    std::ostringstream bytes;
    if (!(bytes << std::ifstream("/proc/self/exe", std::ios::binary).rdbuf())) return std::string();
    return fmt::format("{:016x}", std::hash<std::string_view>()(bytes.view()));
  }();
  return digest;
}

}  // namespace wcg
