#include "io/gauge_format.h"

namespace wcg::io {

std::optional<GaugeFormat> format_from_extension(const std::string& path) {
  const std::string lowered = lower_case(path);
  if (lowered.ends_with(".lime")) return GaugeFormat::ildg;
  for (const std::string& format : names_of(GaugeFormat{})) {
    if (lowered.ends_with('.' + format)) return parse_name<GaugeFormat>(format, "the format");
  }
  return std::nullopt;
}

GaugeFormat choose_format(const std::string& path, std::optional<GaugeFormat> given) {
  if (!given) given = format_from_extension(path);
  if (given) return *given;
  throw InputError("the name '{}' does not say which format to write; give `format {}`", path,
                   join(names_of(GaugeFormat{}), "|"));
}

}  // namespace wcg::io
