#include "cpu/backend.h"

namespace wcg::cpu {

std::vector<Complex> Backend::sum_over_planes(const Field& vectors,
                                              const std::array<Complex, 2>& steps) {
  const Extents& block = geometry_.block();
  const int components = vectors.type().components();
  const int sources = vectors.type().sources;
  std::vector<Complex> weights;
  for (int y = 0; y < block[1]; ++y) {
    for (int x = 0; x < block[0]; ++x)
      weights.push_back(std::pow(steps[0], x) * std::pow(steps[1], y));
  }
  std::vector<Complex> sums(Index{block[2]} * block[3] * sources * components);
#pragma omp parallel for schedule(static)
  for (int plane = 0; plane < block[2] * block[3]; ++plane) {
    for (int i = 0; i < block[0] * block[1]; ++i) {
      const Site site =
          geometry_.site({i % block[0], i / block[0], plane % block[2], plane / block[2]});
      for (int n = 0; n < sources; ++n) {
        const auto* values = host_element<Complex>(vectors, site, n);
        for (int c = 0; c < components; ++c)
          sums[(Index{plane} * sources + n) * components + c] += weights[i] * values[c];
      }
    }
  }
  return sums;
}

}  // namespace wcg::cpu
