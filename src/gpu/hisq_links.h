#pragma once

#include "gpu/link_field.h"

namespace wcg::gpu {

/// The weight of the long links in the operator.
inline constexpr double naik_weight = -1.0 / 24;

struct HisqLinks {
  LinkField fat;
  /// Without their weight.
  LinkField naik;
};

/// Smears `gauge` on the device.
HisqLinks build_hisq_links(const Canvas& canvas, const GaugeField& gauge, Precision precision);

}  // namespace wcg::gpu
