#pragma once

#include "gl/pass.h"
#include "lattice/link.h"

// Values for uniforms declared `real` and `complex` in shaders/gpu/real.glsl.
namespace wcg::gpu {

inline gl::Pass::Value real_uniform(double value, bool double_math) {
  if (double_math) return value;
  return static_cast<float>(value);
}

inline gl::Pass::Value complex_uniform(Complex value, bool double_math) {
  const glm::dvec2 pair(value.real(), value.imag());
  if (double_math) return pair;
  return glm::vec2(pair);
}

}  // namespace wcg::gpu
