#include "core/cache.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/atomic_file.h"
#include "core/error.h"
#include "core/log.h"
#include "core/version.h"

namespace wcg {
namespace {

std::string read_entry(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::array<char, 1024> text{};
  std::ifstream(path).read(text.data(), text.size() - 1);
  return text.data();
}

}  // namespace

std::string cache_folder() {
  const char* cache_home = std::getenv("XDG_CACHE_HOME");
  if (cache_home != nullptr && *cache_home != '\0') return fmt::format("{}/wilsoncg", cache_home);
  const char* home = std::getenv("HOME");
  return home != nullptr ? fmt::format("{}/.cache/wilsoncg", home) : "";
}

std::size_t remembered_choice(const std::string& question, const std::vector<std::string>& choices,
                              const std::function<std::size_t()>& decide) {
  const std::string folder = cache_folder();
  if (folder.empty()) return decide();
  const std::string heading = fmt::format("wilsoncg {}\n{}\n", version(), question);
  const std::string path = fmt::format("{}/{:016x}", folder, std::hash<std::string>()(heading));
  const auto entry_for = [&](const std::string& choice) { return heading + choice + '\n'; };

  const auto known = std::ranges::find(choices, read_entry(path), entry_for);
  if (known != choices.end()) return known - choices.begin();

  const std::size_t decided = decide();
  try {
    write_text_file(path, entry_for(choices[decided]));
  } catch (const std::runtime_error& error) {
    log::debug("a timing will not be remembered: {}", error.what());
  }
  return decided;
}

}  // namespace wcg
