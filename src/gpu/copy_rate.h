#pragma once

#include "gl/device.h"

namespace wcg::gpu {

/// Bytes read plus bytes written per second, in a copy too large for the device's caches.
double copy_rate(gl::Device& device);

}  // namespace wcg::gpu
