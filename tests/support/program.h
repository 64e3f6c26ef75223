#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace wcg::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the built program through the shell, as `prefix wilsoncg arguments`.
Outcome run_program(const std::string& arguments, const std::string& prefix = "");

/// `text` as one word for the shell.
std::string shell_word(const std::string& text);

}  // namespace wcg::test
