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

std::string heading_of(const std::string& question) {
  return fmt::format("wilsoncg {}\n{}\n", version(), question);
}

std::string entry_path(const std::string& question) {
  return fmt::format("{}/{:016x}", cache_folder(), std::hash<std::string>()(heading_of(question)));
}

}  // namespace

std::string cache_folder() {
  const char* cache_home = std::getenv("XDG_CACHE_HOME");
  if (cache_home != nullptr && *cache_home != '\0') return fmt::format("{}/wilsoncg", cache_home);
  const char* home = std::getenv("HOME");
  return home != nullptr ? fmt::format("{}/.cache/wilsoncg", home) : "";
}

std::optional<std::size_t> known_choice(const std::string& question,
                                        const std::vector<std::string>& choices) {
  if (cache_folder().empty()) return std::nullopt;
  const auto known = std::ranges::find(
      choices, read_entry(entry_path(question)),
      [&](const std::string& choice) { return heading_of(question) + choice + '\n'; });
  return known != choices.end() ? std::optional<std::size_t>(known - choices.begin())
                                : std::nullopt;
}

std::size_t remembered_choice(const std::string& question, const std::vector<std::string>& choices,
                              const std::function<std::size_t()>& decide) {
  if (const auto known = known_choice(question, choices)) return *known;
  const std::size_t decided = decide();
  if (cache_folder().empty()) return decided;
  try {
    write_text_file(entry_path(question), heading_of(question) + choices[decided] + '\n');
  } catch (const std::runtime_error& error) {
    log::debug("a timing will not be remembered: {}", error.what());
  }
  return decided;
}

}  // namespace wcg
