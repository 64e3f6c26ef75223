#pragma once

#include "lattice/gauge_field.h"

namespace wcg::cpu {

struct HisqLinks {
  GaugeField fat;
  /// With their weight of -1/24.
  GaugeField naik;
};

/// Fat7 smearing, projection to U(3), and a second smearing with the Lepage and Naik terms.
HisqLinks build_hisq_links(const GaugeField& gauge);

}  // namespace wcg::cpu
