#include "update/hmc/quark_matrix.h"

namespace wcg::update {

QuarkMatrix::QuarkMatrix(QuarkContext& context, Purpose purpose, const Action& action)
    : context_(context),
      purpose_(purpose),
      quarks_(context.quarks(purpose)),
      action_(action),
      dirac_(backend().make_dirac(quarks_.dirac_data(action), quarks_.storage, 1)),
      schur_(backend(), quarks_.dirac_data(action), quarks_.storage, 1) {}

CheckedSolver& QuarkMatrix::solver() {
  if (solver_) return *solver_;
  TwoSweepOperator* positive = &schur_;
  if (!schur_.is_positive()) {
    positive = &normal_.emplace(backend(), schur_, quarks_.shape(action_.spins()));
  }
  return solver_.emplace(context_, purpose_, *positive, action_.spins());
}

// S = A - B A^-1 B has a change from each B, with the other one solved for on the odd sites.
void QuarkMatrix::kick(double coefficient, const Field& left, const Field& right) {
  if (!odd_) odd_ = make_field();
  const double factor = coefficient * action_.hopping_factor();
  const bool both_alike = schur_.is_positive() && &left == &right;
  dirac_->apply({Stencil::Form::solve, Parity::odd, &right}, {.result = odd_.get()});
  context_.space.kick_by_hopping(action_, both_alike ? 2 * factor : factor,
                                 {Parity::even, &left, odd_.get()});
  if (both_alike) return;
  dirac_->apply({Stencil::Form::solve, Parity::odd, &left, nullptr, true}, {.result = odd_.get()});
  context_.space.kick_by_hopping(action_, factor, {Parity::odd, odd_.get(), &right});
}

}  // namespace wcg::update
