#pragma once

#include <optional>

#include "lattice/site_random.h"

namespace wcg {

/// The first row of an SU(2) matrix; the second is (-b*, a*).
struct Su2 {
  Complex a = 1;
  Complex b = 0;

  Su2 adjoint() const { return {std::conj(a), -b}; }
  Su2 operator*(const Su2& h) const {
    return {a * h.a - b * std::conj(h.b), a * h.b + b * std::conj(h.a)};
  }
};

/// More than a third of all trials succeed, so this many fail together less than once in 10^11.
inline constexpr int most_su2_trials = 64;

/// Draws a matrix with the weight exp(alpha Re a), or nothing if every trial fails. A heat bath
/// that then keeps the old value is still exact, since the chance depends on alpha alone.
std::optional<Su2> draw_su2(double alpha, SiteRandom& random);

}  // namespace wcg
