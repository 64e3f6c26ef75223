#pragma once

#include <array>

#include "lattice/gamma.h"
#include "lattice/quark_field.h"

namespace wcg {

/// A Wilson propagator at one site: a spin matrix for each colour of the sink, then of the source.
using SitePropagator = std::array<std::array<SpinMatrix, colours>, colours>;

inline SitePropagator site_propagator(const QuarkField& propagator, const Site& site) {
  SitePropagator s;
  for (int source = 0; source < 4 * colours; ++source) {
    const Eigen::Map<const Spinor> column(propagator.at(site, source));
    for (int a = 0; a < colours; ++a) s[a][source % colours].col(source / colours) = column.col(a);
  }
  return s;
}

/// The map S -> L S R^dagger for products L and R of gamma matrices. These have one element in each
/// row, so that it only moves the elements of S and turns their phases.
class GammaSandwich {
 public:
  GammaSandwich(const SpinMatrix& left, const SpinMatrix& right) {
    for (int i = 0; i < 4; ++i) {
      left.row(i).cwiseAbs2().maxCoeff(&rows_[i]);
      right.row(i).cwiseAbs2().maxCoeff(&columns_[i]);
    }
    phases_ = left.rowwise().sum() * right.rowwise().sum().adjoint();
  }

  SpinMatrix operator()(const SpinMatrix& s) const {
    return phases_.cwiseProduct(s(rows_, columns_));
  }

  /// Re tr[L S R^dagger S^dagger] over spin and colour.
  double trace_with_adjoint(const SitePropagator& s) const {
    double trace = 0;
    for (int j = 0; j < 4; ++j) {
      for (int i = 0; i < 4; ++i) {
        Complex sum = 0;
        for (const auto& row : s) {
          for (const SpinMatrix& m : row) sum += m(rows_[i], columns_[j]) * std::conj(m(i, j));
        }
        trace += (phases_(i, j) * sum).real();
      }
    }
    return trace;
  }

 private:
  std::array<int, 4> rows_{};
  std::array<int, 4> columns_{};
  SpinMatrix phases_;
};

}  // namespace wcg
