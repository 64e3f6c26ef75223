#include <algorithm>
#include <bit>

#include "gpu/backend.h"
#include "gpu/real_uniforms.h"
#include "gpu/updater.h"

namespace wcg::gpu {

Sums Backend::apply(const SliceStencil& stencil, const Update& update) {
  const FieldType& type = stencil.vectors.type();
  const std::span coefficients = stencil.coefficients();
  const auto describe = [&](UpdatePass& fused) {
    const auto real = [&fused](double value) { return real_uniform(value, fused.double_math()); };
    gl::Pass& pass = fused.pass();
    pass.include("gpu/slice_stencil.glsl")
        .define("LS", type.slices)
        .define("SLICE_STRIDE", stencil.stride())
        .define("POWERS", static_cast<int>(coefficients.size()))
        .uniform("upper_step", stencil.upper_step())
        .uniform("wall_factor", real(stencil.polynomial.wall_factor));
    for (std::size_t k = 0; k < coefficients.size(); ++k)
      pass.uniform(fmt::format("coefficients[{}]", k), real(coefficients[k]));
    fused.read_anywhere_as("vectors", stencil.vectors);
  };
  const auto bits = [](double value) { return std::bit_cast<Index>(value); };
  StencilPart part{
      .identity = {-1, stencil.upper_step(), DeviceField::identity_of(&stencil.vectors),
                   bits(stencil.polynomial.wall_factor)},
      .double_math = type.precision() == Precision::double_,
      .describe = describe};
  std::ranges::transform(coefficients, std::back_inserter(part.identity), bits);
  return updater_->run(update, part);
}

}  // namespace wcg::gpu
