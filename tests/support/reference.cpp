#include "support/reference.h"

#include <cmath>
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

std::vector<nlohmann::json> reference_measurements(const std::string& kind) {
  std::vector<nlohmann::json> cases =
      nlohmann::json::parse(read_file(reference_path("measurements.json"))).at("cases");
  std::erase_if(cases, [&](const nlohmann::json& each) { return each.at("kind") != kind; });
  EXPECT_FALSE(cases.empty()) << kind;
  return cases;
}

void expect_as_in_reference(const nlohmann::json& found, const nlohmann::json& expected) {
  const nlohmann::json numbers = found.flatten();
  const nlohmann::json wanted = expected.flatten();
  ASSERT_EQ(numbers.size(), wanted.size());
  double largest = 0;
  for (const nlohmann::json& value : wanted)
    largest = std::max(largest, std::abs(value.get<double>()));
  for (const auto& item : wanted.items()) {
    const double value = item.value();
    // The two parts of a complex number share its modulus.
    const nlohmann::json& around =
        expected.at(nlohmann::json::json_pointer(item.key()).parent_pointer());
    const double size = around.size() == 2
                            ? std::hypot(around[0].get<double>(), around[1].get<double>())
                            : std::abs(value);
    EXPECT_NEAR(numbers.at(item.key()).get<double>(), value, 1e-9 * size + 1e-12 * largest)
        << item.key();
  }
}

const nlohmann::json& sample_values() {
  static const nlohmann::json values =
      nlohmann::json::parse(read_file(source_path("tests/reference/sample.json")));
  return values;
}

}  // namespace wcg::test
