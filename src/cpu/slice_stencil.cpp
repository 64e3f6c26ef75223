#include <Eigen/Core>

#include "cpu/backend.h"

namespace wcg::cpu {

Sums Backend::apply(const SliceStencil& stencil, const Update& update) {
  // A column is one colour: the reals of the upper spins, then those of the lower ones.
  using Colours = Eigen::Matrix<double, 8, colours>;
  struct Step {
    double weight;
    const Complex* from;
  };
  const HostField& vectors = on_host(stencil.vectors);
  const std::span coefficients = stencil.coefficients();
  const int ls = vectors.type().slices;

  return sweep(update, [&](int part, Index begin, Index end, Complex* out, Complex* /*spare*/) {
    const int s = part / stencil.stride() % ls;
    const auto step = [&](int k, int direction) -> Step {
      const int from = (s + k * direction + ls) % ls;
      return {coefficients[k] * (from == s + k * direction ? 1 : stencil.polynomial.wall_factor),
              vectors.site(begin, part + (from - s) * stencil.stride())};
    };
    std::vector<std::array<Step, 2>> steps(coefficients.size());
    for (int k = 0; k < std::ssize(steps); ++k)
      steps[k] = {step(k, stencil.upper_step()), step(k, -stencil.upper_step())};

    for (Index i = 0; i < (end - begin) * 4 * colours; i += 4 * colours) {
      const auto psi = [i](const Step& each) {
        return Eigen::Map<const Colours>(reinterpret_cast<const double*>(each.from + i));
      };
      Colours sum = Colours::Zero();
      for (const auto& [upper, lower] : steps) {
        sum.topRows<4>() += upper.weight * psi(upper).topRows<4>();
        sum.bottomRows<4>() += lower.weight * psi(lower).bottomRows<4>();
      }
      Eigen::Map<Colours>(reinterpret_cast<double*>(out + i)) = sum;
    }
  });
}

}  // namespace wcg::cpu
