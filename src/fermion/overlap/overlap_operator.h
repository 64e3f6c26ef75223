#pragma once

#include "fermion/overlap/sign_function.h"
#include "solvers/conjugate_gradient.h"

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
  struct Outcome {
    bool converged = false;
    /// The norm of the residual after each step.
    std::vector<double> residuals;
  };

  /// `tolerance` is that of V. The sign function counts the flops, which vary.
  ChiralSquare(OverlapOperator& overlap, Chirality sector, double tolerance = 0)
      : LinearOperator({overlap.space().backend(), overlap.space().type(), true, 0}),
        overlap_(overlap),
        sector_(sector),
        tolerance_(tolerance),
        turned_(make_vector()) {}

  /// Sets `y` to the solution for a chiral `b`, to a residual of the norm `target`. The sign
  /// function gets ever rougher as the residual falls.
  Outcome solve(const Field& b, Field& y, double target, Index max_steps);

  Eigenproblem problem() { return {overlap_.space(), *this, sector_}; }

 private:
  Sums multiply(const Field& in, const Update& update, bool adjoint) override;

  OverlapOperator& overlap_;
  Chirality sector_;
  double tolerance_;
  std::unique_ptr<Field> turned_;
  std::optional<ConjugateGradient> cg_;
};

/// M x or M^dagger x, and b - M x, as exactly as the sign function can.
QuarkField overlap_times(SignFunction& sign, const Action& action, const QuarkField& x,
                         bool adjoint = false);
QuarkField overlap_residual(SignFunction& sign, const Action& action, const QuarkField& b,
                            const QuarkField& x);

}  // namespace wcg
