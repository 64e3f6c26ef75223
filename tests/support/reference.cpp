#include "support/reference.h"

#include <cstdlib>
#include <filesystem>

#include "support/scratch.h"

namespace wcg::test {

std::string reference_path(const std::string& relative) {
  const char* folder = std::getenv("WILSONCG_REFERENCE");
  return (folder != nullptr ? folder : source_path("../shared/reference")) + '/' + relative;
}

bool has_reference() { return std::filesystem::exists(reference_path("expected.json")); }

const nlohmann::json& reference_files() {
  static const nlohmann::json files =
      nlohmann::json::parse(read_file(reference_path("expected.json"))).at("files");
  return files;
}

const nlohmann::json& sample_values() {
  static const nlohmann::json values =
      nlohmann::json::parse(read_file(source_path("tests/reference/sample.json")));
  return values;
}

}  // namespace wcg::test
