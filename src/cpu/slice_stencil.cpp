#include <Eigen/Core>

#include "cpu/backend.h"

namespace wcg::cpu {

Sums Backend::apply(const SliceStencil& stencil, const Update& update) {
  // A column is one colour: the reals of the upper spins, then those of the lower ones.
  using Colours = Eigen::Matrix<double, 8, Eigen::Dynamic>;
  const HostField& vectors = on_host(stencil.vectors);
  const SlicePolynomial& polynomial = stencil.polynomial;
  const int ls = vectors.type().slices;

  return sweep(update, [&](int part, Index begin, Index end, Complex* out, Complex* /*spare*/) {
    const Index columns = (end - begin) * colours;
    Eigen::Map<Colours> sum(reinterpret_cast<double*>(out), 8, columns);
    sum.setZero();
    const int s = part / stencil.stride() % ls;
    const auto add = [&](int first_row, double coefficient, int steps) {
      const int from = (s + steps + ls) % ls;
      const Complex* slice = vectors.site(begin, part + (from - s) * stencil.stride());
      const Eigen::Map<const Colours> psi(reinterpret_cast<const double*>(slice), 8, columns);
      if (from != s + steps) coefficient *= polynomial.wall_factor;
      sum.middleRows<4>(first_row) += coefficient * psi.middleRows<4>(first_row);
    };
    for (int k = 0; k < std::ssize(polynomial.coefficients); ++k) {
      add(0, polynomial.coefficients[k], k * stencil.upper_step());
      add(4, polynomial.coefficients[k], -k * stencil.upper_step());
    }
  });
}

}  // namespace wcg::cpu
