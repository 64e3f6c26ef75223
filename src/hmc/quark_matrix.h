#pragma once

#include <optional>

#include "fermion/schur_complement.h"
#include "hmc/checked_solver.h"
#include "solvers/normal_operator.h"

namespace wcg {

/// The Schur complement S of a Dirac operator on the moving links. It acts on the even sites and,
/// but for that of any clover term on the odd ones, has the determinant of the whole operator.
class QuarkMatrix {
 public:
  QuarkMatrix(QuarkContext& context, Purpose purpose, const Action& action)
      : context_(context),
        purpose_(purpose),
        schur_(context.space.dirac(purpose, action)),
        normal_(schur_) {}

  const Action& action() const { return schur_.dirac().action(); }
  std::unique_ptr<Field> make_field() const { return schur_.make_vector(); }
  SchurComplement& schur() { return schur_; }

  /// S for staggered quarks, where that is positive, and else S^dagger S.
  LinearOperator& positive() {
    return schur_.is_positive() ? static_cast<LinearOperator&>(schur_) : normal_;
  }
  /// Of that. It is made on first use, as many matrices need none.
  CheckedSolver& solver() {
    return solver_ ? *solver_ : solver_.emplace(context_, purpose_, positive());
  }

  /// Adds that of factor x^dagger positive() x.
  void add_derivative(LinkDerivative& derivative, double factor, const Field& x) {
    if (schur_.is_positive()) return schur_.add_derivative(derivative, factor, x, x);
    if (!image_) image_ = make_field();
    schur_.apply(x, {.result = image_.get()});
    schur_.add_derivative(derivative, 2 * factor, *image_, x);
  }

 private:
  QuarkContext& context_;
  Purpose purpose_;
  SchurComplement schur_;
  NormalOperator normal_;
  std::optional<CheckedSolver> solver_;
  std::unique_ptr<Field> image_;
};

}  // namespace wcg
