#pragma once

#include <vector>

#include "gl/device.h"
#include "lattice/random_stream.h"

namespace wcg::gpu {

/// Makes shaders/gpu/random.glsl draw from `stream` in this pass.
void bind_random(gl::Pass& pass, const RandomStream& stream);

/// The first `blocks` blocks, at most 8, that a shader draws at each of side^2 sites. The site runs
/// fastest.
std::vector<FourWords> sample_random(gl::Device& device, gl::Stage stage,
                                     const RandomStream& stream, int side, int blocks);

}  // namespace wcg::gpu
