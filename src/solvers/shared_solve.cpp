// For staggered quarks M = m + B, the even sites solve (m^2 - B^2) x = m b_even - B b_odd. With the
// lightest mass m0 and its Schur complement S, that matrix is m0 (S + (m^2 - m0^2) / m0). So two
// right-hand sides that do not depend on m serve every mass, and they go through one multi-shift CG
// side by side; a source on one parity needs only one of them.

#include "solvers/shared_solve.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/stopwatch.h"
#include "core/timing.h"
#include "solvers/head_start.h"
#include "solvers/inner_system.h"
#include "solvers/multi_shift_cg.h"
#include "solvers/reliable_updates.h"

namespace wcg {
namespace {

// Below this relative residual, rounding keeps a shifted solution from improving.
double attainable_by_shifts(Precision precision) {
  return precision == Precision::double_ ? 1e-15 : 1e-7;
}

/// A right-hand side of the shifted systems, and the parity of b that it stands for.
struct SourcePart {
  Parity origin;
  QuarkField values;
};

/// b_even and -B b_odd / m0, on the even sites, without one that vanishes.
std::vector<SourcePart> shift_sources(Backend& host, const DiracData& lightest,
                                      const QuarkField& b) {
  std::vector<SourcePart> parts;
  for (const Parity origin : both_parities) {
    QuarkField values(b.geometry(), b.spins());
    if (origin == Parity::even) {
      values.half(origin) = b.half(origin);
    } else {
      host.make_dirac(lightest, {}, 1)
          ->apply({Stencil::Form::solve, Parity::even, &b.half(origin)},
                  {.result = &values.half(Parity::even)});
    }
    if (values.norm() > 0) parts.push_back({origin, std::move(values)});
  }
  return parts;
}

class SharedSolve {
 public:
  SharedSolve(const SolvePlan& plan, const DiracData& lightest, std::vector<SourcePart> parts)
      : plan_(plan),
        lightest_(lightest),
        m0_(lightest.action.mass),
        parts_(std::move(parts)),
        sources_(lightest.geometry(), 1, static_cast<int>(parts_.size())),
        correction_(plan.precise, lightest, sources_.sources()),
        // Half precision would leave the shifts with most of their work still to do.
        system_(plan.inner[plan.first_full_rung()], lightest, sources_.sources()) {
    for (int n = 0; n < sources_.sources(); ++n) {
      sources_.assign(n, parts_[n].values);
      norm_ = std::hypot(norm_, parts_[n].values.norm());
    }
  }

  /// `residual` is the absolute one wanted of every mass.
  std::vector<Guess> run(const std::vector<DiracData>& operators, double residual, const Goal& goal,
                         SolveResult& tally) {
    std::vector<double> shifts;
    for (const DiracData& data : operators) {
      const double m = data.action.mass;
      if (m != m0_) shifts.push_back((m * m - m0_ * m0_) / m0_);
    }
    correction_.load(sources_, norm_);
    const KrylovSystem system = system_.view();
    const double target = residual / norm_ / std::sqrt(sources_.sources());
    std::optional<HeadStart> head_start;
    if (plan_.allows_head_start && !shifts.empty() && HeadStart::is_needed_for(target)) {
      head_start.emplace(plan_.precise, lightest_, sources_.sources());
    }
    const Precision finest = head_start ? Precision::double_ : system.residual.shape().precision;
    const double shift_target = std::max(0.9 * target, attainable_by_shifts(finest));
    MultiShiftCg krylov(system);
    const double seconds = median_seconds(
        goal.repeats,
        [&] {
          tally = {};
          correction_.start_from(nullptr);
          const Stopwatch clock;
          if (head_start) {
            krylov.take_over(
                head_start->run(correction_, shifts, shift_target, goal.max_iterations, tally));
          } else {
            krylov.set_shifts(shifts, shift_target * correction_.scaled_source_norm());
          }
          // However it ends, each mass is finished by its own solver.
          iterate_reliably(krylov, system, correction_, target, goal.max_iterations, tally,
                           head_start ? Opening::resume : Opening::restart);
          krylov.finish();
          system.backend.finish();
          return clock.seconds();
        },
        sources_.geometry().ranks());
    tally.solve_seconds = seconds;

    std::vector<Guess> guesses;
    QuarkField y(sources_.geometry(), 1, sources_.sources());
    std::size_t shift = 0;
    for (const DiracData& data : operators) {
      if (data.action.mass == m0_) {
        correction_.store(y);
        guesses.push_back({combine(y, 1, m0_), tally.iterations});
      } else {
        system.backend.download(krylov.solution(shift), y.half(Parity::even));
        guesses.push_back(
            {combine(y, 1 / correction_.scale(), data.action.mass), krylov.steps_taken(shift)});
        ++shift;
      }
    }
    return guesses;
  }

 private:
  QuarkField combine(const QuarkField& y, double scale, double mass) {
    QuarkField x(y.geometry(), 1);
    Field* const even = &x.half(Parity::even);
    for (int n = 0; n < y.sources(); ++n) {
      const QuarkField part = y.slice(n);
      const double weight = parts_[n].origin == Parity::even ? scale * mass / m0_ : scale;
      plan_.host->apply(
          {.result = even, .terms = {{1.0, even}, {weight, &part.half(Parity::even)}}});
    }
    return x;
  }

  const SolvePlan& plan_;
  const DiracData& lightest_;
  double m0_;
  std::vector<SourcePart> parts_;
  QuarkField sources_;
  double norm_ = 0;
  Correction correction_;
  InnerSystem system_;
};

}  // namespace

std::vector<Guess> guess_by_shifts(const SolvePlan& plan, const std::vector<DiracData>& operators,
                                   const QuarkField& b, const Goal& goal, SolveResult& tally) {
  if (operators.size() < 2 || plan.deflate > 0 || !operators[0].action.is_staggered()) return {};
  const DiracData& lightest = *std::ranges::min_element(
      operators, {}, [](const DiracData& data) { return data.action.mass; });
  std::vector<Guess> guesses(operators.size(), {QuarkField(b.geometry(), 1, b.sources()), 0});
  for (int source = 0; source < b.sources(); ++source) {
    const double norm = b.norm(source);
    std::vector<SourcePart> parts = shift_sources(*plan.host, lightest, b.slice(source));
    if (parts.empty() || !std::isfinite(norm)) continue;
    SolveResult work;
    const std::vector<Guess> found = SharedSolve(plan, lightest, std::move(parts))
                                         .run(operators, goal.tolerance * norm, goal, work);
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
