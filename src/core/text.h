#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace wcg {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);

/// The pieces between any of `separators`, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// With `text` in place of each `slot`.
std::string filled_in(std::string pattern, std::string_view slot, const std::string& text);

/// Whether `a` comes first if runs of digits count as numbers, so that conf.9 precedes conf.10.
bool precedes_numerically(std::string_view a, std::string_view b);

/// `text` as the content of an XML element or attribute. What XML cannot hold, such as the control
/// characters and stray bytes of a file name, becomes a question mark.
std::string xml_escape(std::string_view text);

/// The whole of `text` as a finite number, or an InputError that names `what`.
double parse_real(std::string_view text, std::string_view what);

/// The whole of `text` as an integer in [least, most], or an InputError that names `what`.
std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t least,
                           std::int64_t most = std::numeric_limits<std::int64_t>::max());

}  // namespace wcg
