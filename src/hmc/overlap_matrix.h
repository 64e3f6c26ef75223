#pragma once

#include "fermion/overlap/overlap_operator.h"
#include "hmc/checked_solver.h"

namespace wcg {

/// The least |H_W| down to which a force is that of the overlap operator. The range is fixed, so
/// that a force depends on nothing but the present links.
inline constexpr double least_forced_gap = 0.004;

/// The sign function of the forces, on the moving links. It treats no mode exactly. Below its range
/// it falls smoothly to zero, which can cost acceptance but not exactness.
std::unique_ptr<SignFunction> make_force_sign(PhaseSpace& space, const Action& action);

/// Gaussian numbers whose mean squared modulus is 1, on the whole lattice.
std::unique_ptr<Field> whole_noise(const VectorSpace& space, const RandomStream& stream);

/// M^dagger M of an overlap action, which is solved one chirality at a time. The context and the
/// sign function must outlive it.
class OverlapMatrix {
 public:
  OverlapMatrix(QuarkContext& context, Purpose purpose, SignFunction& sign, const Action& action);

  /// Solves for one chiral part of `b`, and returns b^dagger (M^dagger M)^-1 b of that part. For an
  /// energy it checks the true residual. Throws a NumericalError if that is too large.
  double solve(Chirality sector, const Field& b);
  /// Until the next solve.
  const Field& solution() const { return *solution_; }

  OverlapOperator& overlap() { return overlap_; }

 private:
  void descend(Chirality sector, Field& x, double target);

  QuarkContext& context_;
  Purpose purpose_;
  OverlapOperator overlap_;
  std::array<ChiralSquare, 2> squares_;
  std::unique_ptr<Field> source_;
  std::unique_ptr<Field> residual_;
  std::unique_ptr<Field> solution_;
};

}  // namespace wcg
