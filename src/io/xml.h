#pragma once

#include <string>
#include <string_view>

// As much XML as LIME records need. Real files hold malformed XML, which a parser would refuse.
namespace wcg::io {

inline constexpr std::string_view xml_declaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";

/// The trimmed content of the first element named `tag` in any letter case, or else nothing.
std::string xml_value(std::string_view xml, std::string_view tag);

/// `content` between tags, as it is.
std::string xml_element(std::string_view tag, std::string_view content);
std::string xml_element(std::string_view tag, int content);

}  // namespace wcg::io
