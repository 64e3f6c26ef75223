#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace wcg::cli {

using Json = nlohmann::ordered_json;

/// A command's results in both of their forms, of which standard output gets one.
class Report {
 public:
  Report();

  /// For programs: one object, which starts with the version.
  Json& json() { return json_; }

  /// For people: a line of text.
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  /// For people: a label and its value, aligned with the other rows.
  template <typename... Args>
  void row(std::string_view label, fmt::format_string<Args...> format, Args&&... args) {
    line("{:<19} {}", label, fmt::format(format, std::forward<Args>(args)...));
  }

  std::string json_text() const;
  /// Throws an InputError if standard output cannot take it.
  void print(bool as_json) const;

 private:
  Json json_;
  std::string text_;
};

}  // namespace wcg::cli
