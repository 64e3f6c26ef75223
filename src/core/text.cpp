#include "core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <sstream>

#include "core/error.h"

namespace wcg {
namespace {

template <typename Number>
bool parse_whole(std::string_view text, Number& value) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if constexpr (std::is_integral_v<Number>) {
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end;
  } else {
    // libc++ has no from_chars for reals.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return stream >> std::noskipws >> value && stream.eof();
  }
}

std::string with_padded_numbers(std::string_view text) {
  constexpr std::size_t width = 24;
  std::string padded;
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::size_t length = std::max<std::size_t>(digits, 1);
    if (digits > 0) padded.append(width - std::min(width, digits), '0');
    padded += text.substr(0, length);
    text.remove_prefix(length);
  }
  return padded;
}

/// The bytes of the UTF-8 letter that starts `text`, or 0 if XML could not hold it.
std::size_t xml_letter_bytes(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' ? 1 : 0;
  const std::size_t bytes = std::countl_one(lead);
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return 0;
  char32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr std::array<char32_t, 3> least_by_length{0x80, 0x800, 0x10000};
  const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
  return code >= least_by_length[bytes - 2] && code <= 0x10ffff && !reserved ? bytes : 0;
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

std::string filled_in(std::string pattern, std::string_view slot, const std::string& text) {
  for (auto at = pattern.find(slot); at != std::string::npos;
       at = pattern.find(slot, at + text.size()))
    pattern.replace(at, slot.size(), text);
  return pattern;
}

bool precedes_numerically(std::string_view a, std::string_view b) {
  return with_padded_numbers(a) < with_padded_numbers(b);
}

std::string xml_escape(std::string_view text) {
  constexpr std::string_view markup = "&<>\"";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string escaped;
  while (!text.empty()) {
    const std::size_t bytes = xml_letter_bytes(text);
    if (const std::size_t which = markup.find(text[0]); which != std::string_view::npos) {
      escaped += entities[which];
    } else {
      escaped += bytes > 0 ? text.substr(0, bytes) : "?";
    }
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  return escaped;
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
