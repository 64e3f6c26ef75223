#pragma once

#include <gmock/gmock.h>

#include "support/ranks.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace wcg::test {

inline const std::string sample_file = shell_word(source_path("data/quenched-4x4x4x8.ildg"));
inline const std::string fixed_date = "SOURCE_DATE_EPOCH=1";

inline nlohmann::json json_of(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.json();
}

inline nlohmann::json json_alone(const std::string& arguments) {
  return json_of(run_program(arguments + " --json --threads 1", fixed_date));
}

inline nlohmann::json json_on_grid(const std::string& grid, const std::string& arguments) {
  return json_of(run_on_grid(grid, arguments + " --json", fixed_date));
}

/// Every number under `keys`, to within `relative` times itself plus `absolute`.
inline void expect_same(const nlohmann::json& found, const nlohmann::json& expected,
                        const std::vector<std::string>& keys, double relative,
                        double absolute = 0) {
  for (const std::string& key : keys) {
    const nlohmann::json numbers = found.at(key).flatten();
    const nlohmann::json wanted = expected.at(key).flatten();
    ASSERT_EQ(numbers.size(), wanted.size()) << key;
    for (const auto& item : wanted.items()) {
      const double value = item.value();
      EXPECT_NEAR(numbers.at(item.key()).get<double>(), value,
                  relative * std::abs(value) + absolute)
          << key << item.key();
    }
  }
}

inline int occurrences(const std::string& text, const std::string& piece) {
  int count = 0;
  for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

}  // namespace wcg::test
