#pragma once

#include "lattice/eigen_views.h"

// The algebra of SU(3): traceless anti-Hermitian matrices.
namespace wcg {

/// The traceless anti-Hermitian part.
ColourMatrix algebra_part(const ColourMatrix& m);

/// Exact to rounding for an element of the algebra whose eigenvalues are at most 3 in modulus.
ColourMatrix exponential(const ColourMatrix& x);

/// Between an element of the algebra and its eight numbers.
ColourMatrix algebra_matrix(const AlgebraElement& element);
AlgebraElement algebra_element(const ColourMatrix& x);
inline ColourMatrix algebra_at(const HostField& field, const Site& x, int mu) {
  return algebra_matrix(field.at<AlgebraElement>(x, mu));
}

}  // namespace wcg
