#pragma once

#include <array>
#include <complex>

namespace wcg {

using Complex = std::complex<double>;

inline constexpr int colours = 3;

/// A 3x3 colour matrix, row by row. eigen_views.h gives it arithmetic.
using Link = std::array<Complex, colours * colours>;

using SingleLink = std::array<std::complex<float>, colours * colours>;

/// A traceless anti-Hermitian matrix: its elements 01, 02 and 12, then Im 00 and Im 11.
using AlgebraElement = std::array<double, 8>;
/// A Hermitian 6x6 matrix: its diagonal, then the 15 complex elements below that, row by row. Row
/// 2 c + s is spin s of colour c.
using HermitianBlock = std::array<double, 36>;

inline constexpr Link unit_link{1, 0, 0, 0, 1, 0, 0, 0, 1};

/// Sets the third row to the conjugate cross product of the first two, as it is in SU(3).
inline void rebuild_third_row(Link& u) {
  u[6] = std::conj(u[1] * u[5] - u[2] * u[4]);
  u[7] = std::conj(u[2] * u[3] - u[0] * u[5]);
  u[8] = std::conj(u[0] * u[4] - u[1] * u[3]);
}

/// Makes the first two rows orthonormal (Gram-Schmidt) and rebuilds the third.
void reunitarize(Link& u);

/// Without the digits that single precision lacks.
Link cut_to_single(Link u);

}  // namespace wcg
