#include "gpu/backend.h"
#include "gpu/device_field.h"
#include "gpu/real_uniforms.h"

namespace wcg::gpu {

std::vector<Complex> Backend::sum_over_planes(const Field& vectors,
                                              const std::array<Complex, 2>& steps) {
  const FieldType& type = vectors.type();
  const bool is_double = type.precision() == Precision::double_;
  const DeviceField& even = on_device(vectors.part(Parity::even));
  const int planes = even.layout.planes_per_element;
  const Extents& block = geometry().block();
  const glm::ivec2 size(type.sources * planes * block[2], block[3]);
  const int layers = is_double ? 2 : 1;
  gl::Texture sums(is_double ? gl::Format::rgba32ui : gl::Format::rgba32f, size, layers);

  gl::Pass pass = canvas_.make_pass(is_double);
  pass.include("gpu/plane_sums.glsl")
      .input("even_sites", even.planes)
      .input("odd_sites", on_device(vectors.part(Parity::odd)).planes)
      .output("sums", sums)
      .uniform("counts", glm::ivec4(block[0], block[1], type.sources * planes, 0))
      .uniform("step_x", complex_uniform(steps[0], is_double))
      .uniform("step_y", complex_uniform(steps[1], is_double));
  canvas_.device().queue().run(pass, {canvas_.stage(), size});
  const void* fetched =
      canvas_.device().downloader().download(canvas_.stage(), sums, 0, size.y, 0, layers);

  const Index texels = Index{size.x} * size.y;
  std::vector<Complex> values;
  for (Index first = 0; first < texels; first += planes) {
    for (int c = 0; c < type.components(); ++c) {
      const Index texel = first + c / 2;
      values.push_back(
          is_double ? static_cast<const Complex*>(fetched)[c % 2 * texels + texel]
                    : Complex(static_cast<const std::complex<float>*>(fetched)[2 * texel + c % 2]));
    }
  }
  return values;
}

}  // namespace wcg::gpu
