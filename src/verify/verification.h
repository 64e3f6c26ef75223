#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fermion/solve_plan.h"
#include "lattice/quark_field.h"

namespace wcg {

struct Check {
  std::string name;
  std::string backend;
  double error;
  double tolerance;

  /// A NaN does not pass.
  bool passed() const { return error <= tolerance; }
};

/// An action on a gauge field.
struct Quarks {
  std::shared_ptr<const GaugeField> gauge;
  Action action;

  FermionOperator on(Backend& backend, const Storage& storage = {}) const {
    return FermionOperator::on(backend, gauge, action, storage);
  }
};

using Planner = std::function<SolvePlan(Precision, Method)>;

/// Checks one back end against the plain Eigen operators, against symmetries, and against analytic
/// results.
class Verification {
 public:
  Verification(Backend& backend, std::uint64_t seed);

  /// Each kind of update, for vectors of that type on the even sites.
  void check_algebra(const FieldType& type);
  /// The operator and its adjoint.
  void check_operator(const Quarks& quarks, const Storage& storage);
  /// The Schur complement and its adjoint, on two sources at once.
  void check_schur(const Quarks& quarks, const Storage& storage);
  /// Gamma5-hermiticity, gauge covariance, and free plane waves under both boundary conditions.
  void check_symmetries(const Quarks& quarks, const Storage& storage);
  /// The residual of a solution under the plain Eigen operator, which must be reached without
  /// falling back to another solver.
  void check_solve(const Quarks& quarks, const SolvePlan& plan);
  /// The sign function's square, the Ginsparg-Wilson relation, the operator against one that treats
  /// no mode exactly, and a solve.
  void check_overlap(const Quarks& quarks, const SolvePlan& plan);
  /// The five-dimensional operator, its adjoint and the form that solvers see, against the formula.
  void check_domain_wall(const Quarks& quarks, const Storage& storage);
  /// On two coarse lattices: restriction, prolongation and the coarse operator against the CPU's,
  /// the Galerkin identity and gamma5-hermiticity.
  void check_multigrid(const Quarks& quarks, const Storage& storage);

  /// All of the above that apply to this operator and back end.
  void check_all(const Quarks& quarks, const Planner& planner);

  /// The few of them that compile little and that a faulty driver is likeliest to fail.
  void check_essentials(const Quarks& quarks, const Planner& planner);

  const std::vector<Check>& checks() const { return checks_; }

 private:
  /// The form of link that a solve would take, if its rounding is within the tolerance.
  Storage usual_storage(const Quarks& quarks, Precision precision) const;
  /// check_operator() with each form of link but the usual one.
  void check_other_links(const Quarks& quarks, const Storage& usual);
  void check_all_of_multigrid(const Quarks& quarks, const Planner& planner);
  QuarkField noise(const Action& action, int sources = 1);
  void record(std::string name, double error, Precision precision);
  void record(const Quarks& quarks, std::string_view what, const Storage& storage, double error);

  Backend& backend_;
  std::unique_ptr<Backend> reference_;
  std::uint64_t seed_;
  std::vector<int> algebra_checked_;
  std::vector<Check> checks_;
};

/// |a - b| / |b|
double relative_difference(const QuarkField& a, const QuarkField& b);

/// Relative to the size of `expected`: the largest difference at a site, or that which nine sites
/// in ten stay within.
double site_difference(const HostField& found, const HostField& expected,
                       bool allow_outliers = false);

/// Links of two rows lie in SU(3), and full ones near it. The rest is Gaussian.
HostField random_field(const Geometry& geometry, const FieldType& type, std::uint64_t seed);

/// Parameters of no special value, for tests and benchmarks of an action.
Action sample_action(ActionKind kind);

/// The same operator on links that single precision holds exactly.
Quarks with_single_links(const Quarks& quarks);

}  // namespace wcg
