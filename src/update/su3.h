#pragma once

#include "lattice/eigen_views.h"

// The algebra of SU(3): traceless anti-Hermitian matrices.
namespace wcg::update {

/// The traceless anti-Hermitian part.
ColourMatrix algebra_part(const ColourMatrix& m);

/// Exact to rounding for an element of the algebra whose eigenvalues are at most 3 in modulus.
ColourMatrix exponential(const ColourMatrix& x);

}  // namespace wcg::update
