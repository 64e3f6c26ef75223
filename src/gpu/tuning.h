#pragma once

#include <functional>

#include "gpu/canvas.h"

namespace wcg::gpu {

/// Seconds for one call of `queue_work`, as the best of a few runs after a warm-up.
double time_briefly(gl::Device& device, const std::function<void()>& queue_work);

/// Whether timing could find a better tiling than the default one.
bool is_worth_tuning(const Canvas& canvas);

/// The fastest tiling for `kernel` on this device and lattice. `seconds_with` is asked about each
/// candidate the first time; later runs remember the answer.
gl::Tiling tuned_tiling(const Canvas& canvas, const std::string& kernel, int slices,
                        const std::function<double(const gl::Tiling&)>& seconds_with);

}  // namespace wcg::gpu
