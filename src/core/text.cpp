#include "core/text.h"

#include <charconv>
#include <cmath>

#include "core/error.h"

namespace wcg {
namespace {

template <typename Number>
bool parse_whole(std::string_view text, Number& value) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc() && result.ptr == end;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) joined += separator;
    joined += piece;
  }
  return joined;
}

double parse_real(std::string_view text, std::string_view what) {
  double value = 0;
  if (!parse_whole(text, value) || !std::isfinite(value)) {
    throw InputError("{} must be a finite number, not '{}'", what, text);
  }
  return value;
}

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t least,
                           std::int64_t most) {
  std::int64_t value = 0;
  if (parse_whole(text, value) && value >= least && value <= most) return value;
  if (most == std::numeric_limits<std::int64_t>::max()) {
    throw InputError("{} must be a whole number of at least {}, not '{}'", what, least, text);
  }
  throw InputError("{} must be a whole number from {} to {}, not '{}'", what, least, most, text);
}

}  // namespace wcg
