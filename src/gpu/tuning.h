#pragma once

#include <functional>

#include "core/timing.h"
#include "gpu/canvas.h"

namespace wcg::gpu {

/// Times about a millisecond's worth of calls of `queue_work`, and gives the seconds for one.
TimedRun brief_timing(gl::Device& device, const std::function<void()>& queue_work);

/// Whether timing could find a better tiling than the default one.
bool is_worth_tuning(const Canvas& canvas);

/// What tuned_tiling() found in an earlier run.
std::optional<gl::Tiling> remembered_tiling(const Canvas& canvas, const std::string& kernel,
                                            int slices);

/// The fastest tiling for `kernel` on this device and lattice. The first time, `queue_work` is
/// timed with each candidate; later runs remember the answer.
gl::Tiling tuned_tiling(const Canvas& canvas, const std::string& kernel, int slices,
                        const std::function<void(const gl::Tiling&)>& queue_work);

}  // namespace wcg::gpu
