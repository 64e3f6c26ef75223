#pragma once

#include "solvers/eigen/stepwise_cg.h"
#include "solvers/overlap/sign_function.h"

namespace wcg {

inline constexpr std::array both_sectors{Chirality::positive, Chirality::negative};

/// M = a + b V, with a = rho + mass / 2 and b = rho - mass / 2, for a sign function that outlives
/// it. Each tolerance is that of V. An output may be the input.
class OverlapOperator {
 public:
  OverlapOperator(SignFunction& sign, const Action& action)
      : a(action.rho + action.mass / 2),
        b(action.rho - action.mass / 2),
        sign_(sign),
        image_(sign.space().make()) {}

  void apply(const Field& in, Field& out, double tolerance);
  void apply_adjoint(const Field& in, Field& out, double tolerance);

  SignFunction& sign() const { return sign_; }
  VectorSpace& space() const { return sign_.space(); }

  double a;
  double b;

 private:
  SignFunction& sign_;
  std::unique_ptr<Field> image_;
};

/// M^dagger M = M M^dagger, which conserves chirality. On the vectors of one, with the projector P,
/// it is a^2 + b^2 + 2 a b P V, and so takes one sign function in place of two.
class ChiralSquare final : public LinearOperator {
 public:
  /// `tolerance` is that of V. The coefficients of an update must be plain numbers.
  ChiralSquare(OverlapOperator& overlap, Chirality sector, double tolerance = 0)
      : overlap_(overlap), sector_(sector), tolerance_(tolerance), image_(overlap.space().make()) {}

  Sums apply(const Field& in, const Update& update) override;
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
  bool is_positive() const override { return true; }
  /// They vary, and the sign function counts them.
  double flops() const override { return 0; }

  /// Sets `y` to the solution for a chiral `residual`, whose norm it lowers to `target`. The sign
  /// function gets ever rougher as the residual falls.
  StepwiseCg::Outcome solve(Field& residual, Field& y, double target, Index max_steps);

  Eigenproblem problem() { return {overlap_.space(), *this, sector_}; }

 private:
  OverlapOperator& overlap_;
  Chirality sector_;
  double tolerance_;
  std::unique_ptr<Field> image_;
  std::optional<StepwiseCg> cg_;
};

}  // namespace wcg
