#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "analysis/statistics.h"

namespace wcg::cli {

/// Such as "0.593678(24)", with the error in units of the last digit.
inline std::string with_error(const Estimate& estimate) {
  if (!(estimate.error > 1e-11) || std::isinf(estimate.error)) {
    return fmt::format("{:.7g}", estimate.value);
  }
  const int decimals =
      std::clamp(1 - static_cast<int>(std::floor(std::log10(estimate.error))), 0, 12);
  if (estimate.error >= 1)
    return fmt::format("{0:.{2}f}({1:.{2}f})", estimate.value, estimate.error, decimals);
  return fmt::format("{:.{}f}({:.0f})", estimate.value, decimals,
                     estimate.error * std::pow(10, decimals));
}

inline std::string with_error_or_dash(const Estimate& estimate) {
  return std::isfinite(estimate.value) ? with_error(estimate) : "-";
}

/// For a plot, in which a point that is mostly noise would hide the others.
inline Estimate unless_noise(Estimate estimate) {
  if (estimate.error > std::abs(estimate.value) / 2) estimate.value = std::nan("");
  return estimate;
}

}  // namespace wcg::cli
