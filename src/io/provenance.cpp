#include "io/provenance.h"

#include <array>
#include <cstdlib>
#include <ctime>

#include "core/text.h"
#include "core/version.h"

namespace wcg::io {

std::string creator() { return std::string("wilsoncg ") + version(); }

std::string time_stamp() {
  constexpr std::time_t end_of_year_9999 = 253402300799;
  const char* fixed = std::getenv("SOURCE_DATE_EPOCH");
  const std::time_t now = fixed != nullptr && *fixed != '\0'
                              ? parse_integer(fixed, "SOURCE_DATE_EPOCH", 0, end_of_year_9999)
                              : std::time(nullptr);
  std::tm utc{};
  gmtime_r(&now, &utc);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a %b %e %H:%M:%S %Y", &utc)};
}

}  // namespace wcg::io
