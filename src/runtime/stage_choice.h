#pragma once

#include <memory>

#include "gl/device.h"

// What a short timing, remembered for each device, says about it. Software renderers are not timed.
namespace wcg {

/// Fragment, unless compute is at least 1.5 times faster.
gl::Stage faster_stage(const std::shared_ptr<gl::Device>& device);

/// Whether the device computes in double precision, and in hardware.
bool has_usable_doubles(const std::shared_ptr<gl::Device>& device);

}  // namespace wcg
