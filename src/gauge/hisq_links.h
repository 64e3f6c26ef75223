#pragma once

#include "lattice/backend.h"

// The links of highly improved staggered quarks (Follana and others, hep-lat/0610092).
namespace wcg {

struct HisqLinks {
  std::unique_ptr<Field> fat;
  /// With their weight of -(1 + epsilon) / 24.
  std::unique_ptr<Field> naik;
  /// Bounds on their elements.
  double fat_range = 0;
  double naik_range = 0;
};

/// Fat7 smearing, projection to U(3), and a second smearing with the Lepage and Naik terms.
HisqLinks build_hisq_links(Backend& backend, const Field& links, Precision precision,
                           double epsilon);

Kernels hisq_kernels();

}  // namespace wcg
