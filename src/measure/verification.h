#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lattice/quark_field.h"
#include "solvers/solve_plan.h"

namespace wcg {

struct Check {
  std::string name;
  std::string backend;
  double error;
  double tolerance;

  /// A NaN does not pass.
  bool passed() const { return error <= tolerance; }
};

using Planner = std::function<SolvePlan(Precision, Method)>;

/// Checks one back end against the plain Eigen operators, against symmetries, and against analytic
/// results.
class Verification {
 public:
  Verification(Backend& backend, std::uint64_t seed);

  /// Each kind of update, for vectors of that many spins.
  void check_algebra(int spins, Precision precision);
  /// The operator and its adjoint.
  void check_operator(const DiracData& data, const Storage& storage);
  /// The Schur complement and its adjoint, on two sources at once.
  void check_schur(const DiracData& data, const Storage& storage);
  /// Gamma5-hermiticity, gauge covariance, and free plane waves under both boundary conditions.
  void check_symmetries(const DiracData& data, const Storage& storage);
  /// The residual of a solution under the plain Eigen operator, which must be reached without
  /// falling back to another solver.
  void check_solve(const DiracData& data, const SolvePlan& plan);
  /// The sign function's square, the Ginsparg-Wilson relation, the operator against one that treats
  /// no mode exactly, and a solve.
  void check_overlap(const DiracData& data, const SolvePlan& plan);

  /// All of the above that apply to this operator and back end.
  void check_all(const DiracData& data, const Planner& planner);

  const std::vector<Check>& checks() const { return checks_; }

 private:
  /// check_operator() with each form of link but the usual one.
  void check_other_links(const DiracData& data, const Storage& usual);
  QuarkField noise(int spins, int sources = 1);
  void record(std::string name, double error, Precision precision);
  void record(const DiracData& data, std::string_view what, const Storage& storage, double error);

  Backend& backend_;
  std::unique_ptr<Backend> reference_;
  std::uint64_t seed_;
  std::vector<int> algebra_checked_;
  std::vector<Check> checks_;
};

/// |a - b| / |b|
double relative_difference(const QuarkField& a, const QuarkField& b);

/// Parameters of no special value, for tests and benchmarks of an action.
Action sample_action(ActionKind kind);

/// The same operator on links that single precision holds exactly.
DiracData with_single_links(const DiracData& data);

}  // namespace wcg
