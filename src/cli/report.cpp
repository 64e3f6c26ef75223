#include "cli/report.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/error.h"
#include "core/version.h"

namespace wcg::cli {

Report::Report() : json_{{"version", version()}} {}

std::string Report::json_text() const {
  // File names need not be valid UTF-8.
  return json_.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void Report::print(bool as_json) const {
  const std::string output = as_json ? json_text() : text_;
  if (std::fputs(output.c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
    throw InputError("cannot write the results to standard output: {}", std::strerror(errno));
  }
}

}  // namespace wcg::cli
