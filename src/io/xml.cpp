#include "io/xml.h"

#include <fmt/format.h>

#include "core/text.h"

namespace wcg::io {

std::string xml_value(std::string_view xml, std::string_view tag) {
  const std::string text = lower_case(xml);
  const std::string opening = '<' + lower_case(tag);
  for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
    const char next = text[at + opening.size()];
    if (next != '>' && !trim({&next, 1}).empty()) continue;
    const std::size_t begin = text.find('>', at);
    const std::size_t end = text.find("</" + lower_case(tag), begin);
    if (end == std::string::npos) break;
    return std::string(trim(xml.substr(begin + 1, end - begin - 1)));
  }
  return "";
}

std::string xml_element(std::string_view tag, std::string_view content) {
  return fmt::format("<{0}>{1}</{0}>", tag, content);
}

std::string xml_element(std::string_view tag, int content) {
  return xml_element(tag, std::to_string(content));
}

}  // namespace wcg::io
