#include "io/gauge_header.h"

#include <limits>

namespace wcg::io {
namespace {

constexpr double single_precision_tolerance = 1e-6;

/// What 1 in the last digit of a decimal number is worth.
double last_digit_value(std::string_view text) {
  std::string unit(text);
  const std::size_t last = std::min(unit.find_first_of("eE"), unit.size()) - 1;
  for (std::size_t i = 0; i < last; ++i) {
    if (unit[i] != '.') unit[i] = '0';
  }
  unit[last] = '1';
  return parse_real(unit, "a digit");
}

}  // namespace

std::optional<Claim> parse_claim(std::string_view text, bool binding) {
  try {
    const double value = parse_real(text, "a claim");
    if (value == 0) return std::nullopt;
    return Claim{value, single_precision_tolerance + last_digit_value(trim(text)), binding};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

int parse_extent(std::string_view text, std::string_view what) {
  return static_cast<int>(parse_integer(text, what, 1, std::numeric_limits<int>::max()));
}

}  // namespace wcg::io
