#pragma once

#include <optional>

#include "solvers/normal_operator.h"
#include "solvers/schur_complement.h"
#include "update/hmc/checked_solver.h"

namespace wcg::update {

/// The Schur complement S of a Dirac operator on the moving links. It acts on the even sites and,
/// up to a constant, has the determinant of the whole operator. The action is staggered, Wilson's
/// or twisted, without a clover term.
class QuarkMatrix {
 public:
  QuarkMatrix(QuarkContext& context, Purpose purpose, const Action& action);

  const Action& action() const { return action_; }
  Backend& backend() const { return *quarks_.backend; }
  std::unique_ptr<Field> make_field() const { return quarks_.make_field(action_.spins()); }
  Dirac& dirac() { return *dirac_; }
  LinearOperator& schur() { return schur_; }
  /// Of S for staggered quarks, where that is positive, and else of S^dagger S.
  CheckedSolver& solver();

  /// Kicks by `coefficient` times Re(left^dagger S right). Only for Purpose::force.
  void kick(double coefficient, const Field& left, const Field& right);

 private:
  QuarkContext& context_;
  Purpose purpose_;
  const QuarkSpace& quarks_;
  Action action_;
  std::unique_ptr<Dirac> dirac_;
  SchurComplement schur_;
  /// These are made on first use, as many matrices need only some.
  std::optional<NormalOperator> normal_;
  std::optional<CheckedSolver> solver_;
  std::unique_ptr<Field> odd_;
};

}  // namespace wcg::update
