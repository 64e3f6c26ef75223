#pragma once

#include "gpu/backend.h"

namespace wcg::gpu {

/// Of the exchange for one hopping term, with its parts run one after the other. Times are medians,
/// in seconds, on the slowest rank.
struct HaloCost {
  /// What each rank sends, and receives.
  Index bytes;
  /// Includes the copy to the host.
  double pack;
  double transfer;
  /// Includes the copy to the device.
  double unpack;
};

HaloCost measure_halo(Backend& backend, const Action& action, Precision precision);

}  // namespace wcg::gpu
