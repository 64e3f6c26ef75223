// For staggered quarks M = m + B, the even sites solve (m^2 - B^2) x = m b_even - B b_odd. With the
// lightest mass m0 and its Schur complement S, that matrix is m0 (S + (m^2 - m0^2) / m0). So two
// right-hand sides that do not depend on m serve every mass, and they go through one multi-shift CG
// side by side; a source on one parity needs only one of them.

#include "fermion/shared_solve.h"

#include <algorithm>
#include <cmath>

#include "fermion/even_odd_solver.h"
#include "solvers/multi_shift_cg.h"

namespace wcg {
namespace {

/// b_even and -B b_odd / m0 as sources on the even sites, without one that vanishes.
struct ShiftSources {
  ShiftSources(const FermionOperator& lightest, const QuarkField& b) : values(b.geometry(), 1, 2) {
    for (const Parity origin : both_parities) {
      QuarkField part(b.geometry(), 1);
      if (origin == Parity::even) {
        part.half(origin) = b.half(origin);
      } else {
        lightest.apply({Stencil::Form::solve, &b.half(origin)},
                       {.result = &part.half(Parity::even)});
      }
      if (part.norm() == 0) continue;
      norm = std::hypot(norm, part.norm());
      values.assign(count(), part);
      origins.push_back(origin);
    }
    if (count() == 1) values = values.slice(0);
  }

  int count() const { return static_cast<int>(origins.size()); }

  /// The even sites of a solution, from `scale` times those of its shifted system.
  QuarkField combine(const QuarkField& y, double scale, double mass_ratio) const {
    QuarkField x(y.geometry(), 1);
    const std::span<Complex> sum = x.half(Parity::even).values();
    for (int n = 0; n < count(); ++n) {
      const double weight = origins[n] == Parity::even ? scale * mass_ratio : scale;
      const Complex* part = y.half(Parity::even).site(0, n);
      parallel_for(std::ssize(sum), [&](Index i) { sum[i] += weight * part[i]; });
    }
    return x;
  }

  QuarkField values;
  std::vector<Parity> origins;
  double norm = 0;
};

/// The plan is that of the lightest mass, and `residual` the absolute one wanted of every mass.
std::vector<Guess> solve_shifts(const SolvePlan& plan, const std::vector<Action>& actions,
                                const ShiftSources& sources, double residual, Index max_iterations,
                                SolveResult& tally) {
  const double m0 = plan.action().mass;
  std::vector<double> shifts;
  for (const Action& action : actions) {
    if (action.mass != m0) shifts.push_back((action.mass * action.mass - m0 * m0) / m0);
  }

  // Half precision would leave the shifts with most of their work still to do.
  const FermionOperator& inner = plan.levels[plan.first_full_level()];
  const EvenOddSystem system(plan, sources.count());
  SchurComplement matrix(inner, sources.count());
  MultiShiftCg krylov(matrix);
  // Below this relative residual, rounding keeps a shifted solution from improving.
  krylov.set_shifts(shifts, inner.storage().precision == Precision::double_ ? 1e-15 : 1e-7);
  ReliableSolver solver(system,
                        {{Method::cg, inner.storage(), [&]() -> Krylov& { return krylov; }}});

  Halves b(plan.precise.backend(), sources.values.type());
  Halves x(plan.precise.backend(), b.type());
  copy(sources.values, b);
  // However it ends, each mass is finished by its own solver.
  tally = plan.run(
      solver, b, x,
      {residual / sources.norm / std::sqrt(sources.count()), max_iterations, sources.norm});

  std::vector<Guess> guesses;
  std::size_t shift = 0;
  for (const Action& action : actions) {
    if (action.mass == m0) {
      guesses.push_back(
          {sources.combine(QuarkField::of(x.part(Parity::even)), 1, 1), tally.iterations});
      continue;
    }
    const double scale = 1 / ReliableUpdates::scale_for(sources.norm);
    guesses.push_back(
        {sources.combine(QuarkField::of(krylov.solution(shift)), scale, action.mass / m0),
         krylov.steps_taken(shift)});
    ++shift;
  }
  return guesses;
}

}  // namespace

std::vector<Guess> guess_by_shifts(const SolvePlan& plan, const std::vector<Action>& actions,
                                   const QuarkField& b, const Goal& goal, SolveResult& tally) {
  if (actions.size() < 2 || plan.deflate > 0 || !actions[0].is_staggered()) return {};
  if (!std::ranges::all_of(actions, std::bind_front(&Action::is_like, actions[0]))) return {};
  const SolvePlan lightest = plan.with(std::ranges::min(actions, {}, &Action::mass));

  std::vector<Guess> guesses(actions.size(), {QuarkField(b.geometry(), 1, b.sources()), 0});
  for (int source = 0; source < b.sources(); ++source) {
    const double norm = b.norm(source);
    const ShiftSources sources(lightest.host, b.slice(source));
    if (sources.count() == 0 || !std::isfinite(norm)) continue;
    SolveResult work;
    const std::vector<Guess> found =
        solve_shifts(lightest, actions, sources, goal.tolerance * norm, goal.max_iterations, work);
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      guesses[i].x.assign(source, found[i].x);
      guesses[i].iterations += found[i].iterations;
    }
    tally.add_work(work);
    if (tally.history.empty()) tally.history = std::move(work.history);
  }
  return guesses;
}

}  // namespace wcg
