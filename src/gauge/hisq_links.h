#pragma once

#include "lattice/backend.h"

// The links of highly improved staggered quarks (Follana and others, hep-lat/0610092).
namespace wcg {

struct HisqLinks {
  /// Bounds on their elements.
  static constexpr double fat_range = 1 + 6.0 / 16 + 24.0 / 64 + 48.0 / 384 + 6.0 / 8;
  static constexpr double naik_range = 1.0 / 24;

  std::unique_ptr<Field> fat;
  /// With their weight of -1/24.
  std::unique_ptr<Field> naik;
};

/// Fat7 smearing, projection to U(3), and a second smearing with the Lepage and Naik terms.
HisqLinks build_hisq_links(Backend& backend, const Field& links, Precision precision);

Kernels hisq_kernels();

}  // namespace wcg
