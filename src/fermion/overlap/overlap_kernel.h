#pragma once

#include <list>

#include "fermion/overlap/sign_function.h"
#include "fermion/solve_plan.h"

namespace wcg {

/// How many modes of the kernel are treated exactly unless the user says otherwise.
int default_kernel_modes(const Geometry& geometry);

/// The sign function of one gauge field and one rho, at any level of a plan. Every mass shares
/// it.
class OverlapKernel {
 public:
  /// Measures the kernel's spectrum, and proves on noise that the sign function squares to 1. If it
  /// does not, even in a wider range, or the kernel is singular, it throws a NumericalError.
  explicit OverlapKernel(const SolvePlan& overlap);

  /// Where that operator runs. It is built when first needed.
  SignFunction& sign(const FermionOperator& where);
  /// Of the Wilson kernel.

  const SolvePlan& plan() const { return plan_; }
  ExactModes summary() const;
  /// For a sign function that treats no mode exactly.
  SignRange whole_range() const { return {std::min(lowest_ / 2, range_.lower), range_.upper}; }

 private:
  void prove_range();

  SolvePlan plan_;
  /// Of H_W over the Wilson operator.
  double scale_;
  /// Of gamma5 W, at plan_.precise.
  Modes modes_;
  double lowest_ = 0;
  double seconds_ = 0;
  SignRange range_{};
  std::list<SignFunction> signs_;
};

/// |sign^2 v - v| / |v|
double sign_squared_error(SignFunction& sign, const Field& v, double tolerance);

}  // namespace wcg
