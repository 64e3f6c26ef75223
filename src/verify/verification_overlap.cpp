#include "fermion/overlap/overlap_solver.h"
#include "fermion/quark_solver.h"
#include "lattice/source.h"
#include "verify/verification.h"

namespace wcg {
namespace {

constexpr double overlap_tolerance = 1e-10;
// Rounding in single precision, times the condition number of a kernel.
constexpr double single_sign_tolerance = 3e-5;

/// |(gamma5 D + D gamma5 - D gamma5 D / rho) v| / |v|, for the massless D.
double ginsparg_wilson_error(SignFunction& sign, double rho, const Field& v) {
  OverlapOperator d(sign, {.kind = ActionKind::overlap, .rho = rho});
  VectorSpace& space = sign.space();
  const auto first = space.make();
  const auto second = space.make();
  d.apply(v, *first, 0);
  sign.project(*first, *second, Chirality::gamma5);
  sign.project(v, *first, Chirality::gamma5);
  Field* const rest = first.get();
  space.backend().apply({.result = rest, .terms = {{1.0, rest}, {-1 / rho, second.get()}}});
  d.apply(*rest, *rest, 0);
  space.backend().apply({.result = rest, .terms = {{1.0, rest}, {1.0, second.get()}}});
  return space.norm(*rest) / space.norm(v);
}

}  // namespace

void Verification::check_overlap(const Quarks& quarks, const SolvePlan& plan) {
  SolvePlan no_fallback = plan;
  no_fallback.levels = {plan.levels[0]};
  OverlapKernel kernel(no_fallback);
  const auto add = [&](std::string_view what, std::string_view how, double error,
                       double tolerance) {
    checks_.push_back(
        {fmt::format("overlap {} ({})", what, how), backend_.name(), error, tolerance});
  };

  // It treats no mode exactly, and so shares neither the modes nor the poles.
  SignFunction plain(plan.host.kernel(), kernel.whole_range());
  const QuarkField x = noise(quarks.action);
  const QuarkField expected = overlap_times(plain, quarks.action, x);

  std::vector<FermionOperator> levels = no_fallback.levels;
  if (levels[0].storage() != plan.precise.storage()) levels.push_back(plan.precise);
  for (const FermionOperator& level : levels) {
    const Precision precision = level.storage().precision;
    const std::string how = &level.backend() == &backend_ ? name(precision) : "double, correcting";
    const double tolerance =
        precision == Precision::double_ ? overlap_tolerance : single_sign_tolerance;
    SignFunction& sign = kernel.sign(level);
    const auto v = sign.space().make();
    copy(x, *v);
    add("sign squared", how, sign_squared_error(sign, *v, 0), tolerance);
    add("Ginsparg-Wilson relation", how, ginsparg_wilson_error(sign, quarks.action.rho, *v),
        tolerance);
    add("operator", how, relative_difference(overlap_times(sign, quarks.action, x), expected),
        tolerance);
  }

  const QuarkField b = make_source({}, quarks.gauge->geometry(), 4);
  const Solution solution = QuarkSolver(no_fallback).solve(b, {0.9 * overlap_tolerance, 5000});
  add("solve by cg", name(plan.levels[0].storage().precision),
      relative_difference(overlap_times(plain, quarks.action, solution.x), b), overlap_tolerance);
}

}  // namespace wcg
