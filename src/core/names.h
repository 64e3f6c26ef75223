#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/text.h"

// An enumeration gets the words that users type for it from an overload of names_of(Enum), which
// lists them in the order of its values.
namespace wcg {

using Names = std::vector<std::string>;

template <typename Enum>
std::string name(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <typename Enum>
std::string name_or_auto(const std::optional<Enum>& value) {
  return value ? name(*value) : "auto";
}

/// Throws an InputError, which names `what` and lists the choices, unless `text` is one of them.
inline std::size_t index_of_name(std::string_view text, const Names& names, std::string_view what) {
  const std::string wanted = lower_case(trim(text));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == wanted) return i;
  }
  throw InputError("{} must be one of {}, not '{}'", what, join(names, ", "), text);
}

template <typename Enum>
Enum parse_name(std::string_view text, std::string_view what) {
  return static_cast<Enum>(index_of_name(text, names_of(Enum{}), what));
}

}  // namespace wcg
