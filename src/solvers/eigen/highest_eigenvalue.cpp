#include "solvers/eigen/lanczos.h"

namespace wcg {
namespace {

/// upper - A, whose lowest mode is the highest of A.
class Reflected final : public LinearOperator {
 public:
  Reflected(LinearOperator& matrix, double upper) : matrix_(matrix), upper_(upper) {}

  Sums apply(const Field& in, const Update& update) override {
    Update reflected = update;
    reflected.factor = -update.factor;
    reflected.terms.push_back({update.factor * upper_, &in});
    return matrix_.apply(in, reflected);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
  bool is_positive() const override { return true; }
  double flops() const override { return matrix_.flops(); }

 private:
  LinearOperator& matrix_;
  double upper_;
};

}  // namespace

double highest_eigenvalue(const Eigenproblem& problem, double upper, double tolerance) {
  Reflected reflected(problem.matrix, upper);
  return upper - lowest_modes({problem.space, reflected, problem.sector}, {1, tolerance}).values[0];
}

}  // namespace wcg
