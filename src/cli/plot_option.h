#pragma once

#include "cli/options.h"
#include "core/error.h"

namespace wcg::cli {

/// --plot. It insists on the extension.
inline void declare_plot_option(Options& options, std::string& path, const std::string& help) {
  options.value("--plot", "FILE.svg", help, [&path](const std::string& given) {
    if (!lower_case(given).ends_with(".svg")) {
      throw InputError("--plot takes the name of the picture, which must end in .svg, not '{}'",
                       given);
    }
    path = given;
  });
}

}  // namespace wcg::cli
