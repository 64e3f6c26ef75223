#pragma once

#include <deque>

#include "fermion/whole_operator.h"
#include "solvers/eigen/modes.h"
#include "solvers/normal_operator.h"
#include "solvers/rational/zolotarev.h"
#include "solvers/shifted_solver.h"

namespace wcg {

/// Of the eigenvalues of W^dagger W that the approximation covers.
struct SignRange {
  double lower;
  double upper;
};

struct SignWork {
  /// Of multi-shift CG.
  Index iterations = 0;
  double flops = 0;
};

/// The unitary V = gamma5 sign(gamma5 W) = W (W^dagger W)^(-1/2) of a Wilson operator W. Some low
/// modes of gamma5 W are treated exactly, and the rest by a Zolotarev approximation.
class SignFunction {
 public:
  SignFunction(const FermionOperator& wilson, const SignRange& range);
  SignFunction(const SignFunction&) = delete;
  SignFunction& operator=(const SignFunction&) = delete;
  ~SignFunction() = default;

  /// For a force, whose errors do no harm: apply() no longer checks its result.
  void allow_any_spectrum() { guarded_ = false; }
  void set_range(const SignRange& range);
  /// Takes copies of modes of gamma5 W.
  void treat_exactly(const Modes& modes);

  /// out = chirality V in, with an error within tolerance |in| or what rounding allows. Throws a
  /// NumericalError if the result is not as long as `in`, which shows that the range is too narrow.
  void apply(const Field& in, Field& out, double tolerance, Chirality chirality = Chirality::both);
  /// out = chirality in
  void project(const Field& in, Field& out, Chirality chirality) const {
    wilson().apply(
        {.form = Stencil::Form::multiply, .neighbours = &in, .chirality = chirality, .hops = false},
        {.result = &out});
  }

  /// The one of least degree that suits this tolerance.
  const Zolotarev& approximation(double tolerance);
  /// (W^dagger W + shift)^-1 in, for each of its shifts, until the next call of any kind.
  FieldList solve_poles(const Field& in, double tolerance);

  double finest_tolerance() const { return is_double() ? 1e-14 : 5e-7; }
  VectorSpace& space() { return space_; }
  const FermionOperator& wilson() const { return kernel_.dirac(); }
  /// gamma5 W
  LinearOperator& hermitian() { return hermitian_; }
  const SignRange& range() const { return range_; }
  /// Since construction.
  const SignWork& work() const { return work_; }

 private:
  void require_length(double before2, double after2, double tolerance) const;
  bool is_double() const { return space_.type().precision() == Precision::double_; }

  WholeOperator kernel_;
  WholeOperator hermitian_;
  VectorSpace space_;
  NormalOperator square_;
  ShiftedSolver solver_;
  SignRange range_;
  /// By degree, as far as they have been needed.
  std::deque<Zolotarev> approximations_;
  Vectors modes_;
  std::vector<double> mode_values_;
  std::unique_ptr<Field> work_vector_;
  SignWork work_;
  bool guarded_ = true;
};

}  // namespace wcg
