#pragma once

#include <optional>
#include <string>

#include "core/names.h"

namespace wcg::io {

enum class GaugeFormat { nersc, ildg, scidac, milc, openqcd, ddalphaamg, npy };

inline Names names_of(GaugeFormat /*tag*/) {
  return {"nersc", "ildg", "scidac", "milc", "openqcd", "ddalphaamg", "npy"};
}

/// The format to write that a file's name suggests: an extension that is a format's name, or .lime
/// for ILDG. Reading never goes by the name.
std::optional<GaugeFormat> format_from_extension(const std::string& path);

/// `given` if there is one, or else format_from_extension(), or else an InputError.
GaugeFormat choose_format(const std::string& path, std::optional<GaugeFormat> given);

}  // namespace wcg::io
