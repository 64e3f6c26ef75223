#pragma once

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

/// The value that `text` names, or an InputError that names `what` and lists the choices.
template <typename Enum>
Enum parse_name(std::string_view text, std::string_view what) {
  const Names names = names_of(Enum{});
  const std::string wanted = lower_case(trim(text));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == wanted) return static_cast<Enum>(i);
  }
  throw InputError("{} must be one of {}, not '{}'", what, join(names, ", "), text);
}

}  // namespace wcg
