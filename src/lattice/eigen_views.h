#pragma once

#include <Eigen/Core>

#include "lattice/host_field.h"

// Fields hold plain numbers, so that only the files which do arithmetic pay for compiling Eigen.
namespace wcg {

using ColourMatrix = Eigen::Matrix<Complex, colours, colours, Eigen::RowMajor>;
using ColourVector = Eigen::Matrix<Complex, colours, 1>;
using SpinMatrix = Eigen::Matrix<Complex, 4, 4>;
/// A row for each spin and a column for each colour: gamma * psi, but psi * U^T.
using Spinor = Eigen::Matrix<Complex, 4, colours>;

inline Eigen::Map<ColourMatrix> matrix(Link& link) { return Eigen::Map<ColourMatrix>(link.data()); }

inline Eigen::Map<const ColourMatrix> matrix(const Link& link) {
  return Eigen::Map<const ColourMatrix>(link.data());
}

inline Eigen::Map<const ColourMatrix> matrix(const HostField& links, const Site& x, int mu) {
  return matrix(links.at<Link>(x, mu));
}
inline Eigen::Map<ColourMatrix> matrix(HostField& links, const Site& x, int mu) {
  return matrix(links.at<Link>(x, mu));
}

}  // namespace wcg
