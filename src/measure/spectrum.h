#pragma once

#include <array>
#include <optional>
#include <vector>

#include "fermion/solve_plan.h"
#include "lattice/quark_field.h"

namespace wcg {

/// The exact zero modes of the massless overlap operator, by chirality.
struct ZeroModes {
  int positive = 0;
  int negative = 0;

  /// It has the sign of the gauge field's topological charge.
  int index() const { return negative - positive; }
};

/// Eigenpairs on the whole lattice, by rising modulus of the eigenvalue.
struct Spectrum {
  /// Orthonormal. One with a fifth dimension is listed slice by slice.
  QuarkField vectors;
  std::vector<double> eigenvalues{};
  /// |A v - eigenvalue v|. These and the eigenvalues are worked out in double on the host.
  std::vector<double> residuals{};
  /// Of the matrix, to find them.
  Index applications = 0;
  /// Of the kernel H_W: the least and the largest modulus of an eigenvalue.
  std::optional<std::array<double, 2>> kernel_range{};
  /// Of an overlap operator: gamma5 on each vector, and all its zero modes, however many are
  /// listed.
  std::vector<int> chiralities{};
  std::optional<ZeroModes> zero_modes{};
};

/// The lowest `count` eigenpairs of M^dagger M, with residuals within `tolerance` where rounding
/// allows.
Spectrum normal_spectrum(const SolvePlan& plan, int count, double tolerance);

/// The same for an overlap action, which normal_spectrum() hands over.
Spectrum overlap_spectrum(const SolvePlan& plan, int count, double tolerance);

/// The eigenpairs nearest to zero of an overlap action's kernel H_W, as exact as rounding allows.
Spectrum kernel_spectrum(const SolvePlan& plan, int count);

}  // namespace wcg
