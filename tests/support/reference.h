#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <string>

namespace wcg::test {

/// A path among the outside gauge files and values, which lie in $WILSONCG_REFERENCE or else in
/// ../shared/reference.
std::string reference_path(const std::string& relative);

bool has_reference();

/// Correlators of the sample field in data/, by a separate implementation.
const nlohmann::json& sample_values();
/// The entries of expected.json, one for each gauge file.
const nlohmann::json& reference_files();
/// The cases of that kind in measurements.json.
std::vector<nlohmann::json> reference_measurements(const std::string& kind);

/// Arrays of numbers, or of [re, im], of any depth: to 1e-9 of each value and 1e-12 of the largest.
void expect_as_in_reference(const nlohmann::json& found, const nlohmann::json& expected);

}  // namespace wcg::test

#define SKIP_WITHOUT_REFERENCE() \
  if (!wcg::test::has_reference()) GTEST_SKIP() << "no reference data; set WILSONCG_REFERENCE"
