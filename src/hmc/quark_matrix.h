#pragma once

#include <optional>

#include "fermion/schur_complement.h"
#include "hmc/checked_solver.h"
#include "solvers/normal_operator.h"

namespace wcg {

/// The Schur complement S of a Dirac operator on the moving links. It acts on the even sites and,
/// up to a constant, has the determinant of the whole operator. The action is staggered, Wilson's
/// or twisted, without a clover term.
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

  /// Of S for staggered quarks, where that is positive, and else of S^dagger S. It is made on first
  /// use, as many matrices need none.
  CheckedSolver& solver() {
    if (solver_) return *solver_;
    return solver_.emplace(context_, purpose_,
                           schur_.is_positive() ? static_cast<LinearOperator&>(schur_) : normal_);
  }

 private:
  QuarkContext& context_;
  Purpose purpose_;
  SchurComplement schur_;
  NormalOperator normal_;
  std::optional<CheckedSolver> solver_;
};

}  // namespace wcg
