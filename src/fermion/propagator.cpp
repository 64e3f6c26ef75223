#include "fermion/propagator.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <optional>

#include "core/log.h"
#include "core/progress.h"

namespace wcg {
namespace {

// Rounding leaves each slice about this much of its own size as a residual.
constexpr double slice_floor = 1e-14;
// Below this, a residual has lost digits to underflow.
constexpr double least_residual = 1e-300;
// One refinement asks for no more than this, which it can reach whatever the operator.
constexpr double finest_refinement = 1e-11;
constexpr double coarsest_refinement = 0.1;
constexpr int tolerated_idle_rounds = 3;
// A slice this far below both of its neighbours has cancelled by symmetry, and is exact enough.
constexpr double cancellation = 1e-2;
// Staggered correlators are alternating sums, which can cancel to this much of their terms.
constexpr double staggered_margin = 1e-2;

/// The values of one source and parity on a time slice, which lie together.
template <typename Quarks>
auto slice_values(Quarks& field, Parity parity, int source, int t) {
  const Index sites = field.geometry().slice_volume() / 2;
  return std::span(field.half(parity).site(t * sites, source), sites * field.type().components());
}

/// By the time in the whole lattice, with every value multiplied by `scale`.
std::vector<double> slice_squares(const QuarkField& field, double scale) {
  const Geometry& geometry = field.geometry();
  const Index sites = geometry.own_volume() / geometry.block()[time_direction] / 2;
  std::vector<double> squares(geometry.lattice()[time_direction]);
#pragma omp parallel for schedule(static)
  for (int t = 0; t < geometry.block()[time_direction]; ++t) {
    double sum = 0;
    for (const Parity parity : both_parities) {
      for (int source = 0; source < field.sources(); ++source) {
        for (Index n = t * sites; n < (t + 1) * sites; ++n) {
          const Complex* values = field.half(parity).site(geometry.own_index(2 * n) / 2, source);
          for (int i = 0; i < field.type().components(); ++i) sum += std::norm(scale * values[i]);
        }
      }
    }
    squares[geometry.origin()[time_direction] + t] = sum;
  }
  return geometry.ranks().sum(std::move(squares));
}

/// Free of overflow and underflow in the squares.
std::vector<double> slice_norms(const QuarkField& field) {
  std::map<double, std::vector<double>> squares{{1, slice_squares(field, 1)}};
  std::vector<double> norms;
  for (const double plain : squares[1]) {
    double scale = 1;
    if (plain > 0x1p+800) scale = 0x1p-600;
    if (plain < 0x1p-800) scale = 0x1p+600;
    if (!squares.contains(scale)) squares[scale] = slice_squares(field, scale);
    norms.push_back(std::sqrt(squares[scale][norms.size()]) / scale);
  }
  return norms;
}

struct Shortfall {
  std::vector<int> slices;
  /// The norm of the residual on those slices, and the least that one of them may keep.
  double residual = 0;
  double allowed = std::numeric_limits<double>::infinity();
};

/// The norms of a solution and of its residual on each time slice.
struct SliceSizes {
  std::vector<double> x;
  std::vector<double> r;

  explicit SliceSizes(const Solution& solution)
      : x(slice_norms(solution.x)), r(slice_norms(solution.residual)) {}

  double whole_x() const {
    return std::accumulate(x.begin(), x.end(), 0.0,
                           [](double sum, double slice) { return std::hypot(sum, slice); });
  }

  /// A residual below `least` counts as none.
  Shortfall shortfall(double tolerance, double least = 0) const {
    const int times = static_cast<int>(x.size());
    Shortfall found;
    for (int t = 0; t < times; ++t) {
      const double around = std::min(x[(t + 1) % times], x[(t + times - 1) % times]);
      const double allowed =
          std::max(tolerance, slice_floor) * std::max(x[t], cancellation * around);
      if (r[t] <= std::max(allowed, least)) continue;
      found.slices.push_back(t);
      found.residual = std::hypot(found.residual, r[t]);
      found.allowed = std::min(found.allowed, std::max(allowed, least));
    }
    return found;
  }
};

/// The rounding errors of the large slices would drown the residual of the small ones.
void keep_only(QuarkField& field, const std::vector<int>& slices) {
#pragma omp parallel for schedule(static)
  for (int t = 0; t < field.geometry().block()[time_direction]; ++t) {
    if (std::ranges::binary_search(slices, field.geometry().origin()[time_direction] + t)) continue;
    for (const Parity parity : both_parities) {
      for (int source = 0; source < field.sources(); ++source) {
        std::ranges::fill(slice_values(field, parity, source, t), 0);
      }
    }
  }
}

/// Solves for the residual of the slices that fall short, for as long as that helps. Returns those
/// that it could not mend.
std::vector<int> refine_slices(QuarkSolver& solver, const QuarkField& b, const Goal& goal,
                               Solution& solution) {
  const double aim = goal.tolerance * (b.spins() == 1 ? staggered_margin : 1);
  double lowest = std::numeric_limits<double>::infinity();
  for (int idle_rounds = 0;;) {
    const SliceSizes sizes(solution);
    const Shortfall shortfall =
        sizes.shortfall(aim, std::max(least_residual, solver.residual_floor() * sizes.whole_x()));
    // What a round leaves spreads to other slices, and may lift them, or the whole, over the limit.
    const bool overall = solution.result.true_residual > goal.tolerance;
    if (shortfall.slices.empty() && !overall) return sizes.shortfall(goal.tolerance).slices;
    idle_rounds = shortfall.residual < lowest / 2 ? 0 : idle_rounds + 1;
    lowest = std::min(lowest, shortfall.residual);
    if (idle_rounds > tolerated_idle_rounds) return sizes.shortfall(goal.tolerance).slices;

    double wanted = coarsest_refinement;
    if (!overall) {
      keep_only(solution.residual, shortfall.slices);
      wanted = std::clamp(shortfall.allowed / shortfall.residual / 2, finest_refinement, wanted);
    }
    const Solution step = solver.solve(
        solution.residual, {.tolerance = wanted,
                            .max_iterations = goal.max_iterations - solution.result.iterations,
                            .last_method = solution.result.method});
    solution.result.add_work(step.result);
    if (!step.result.converged()) return sizes.shortfall(goal.tolerance).slices;

    solution.x += step.x;
    solver.check(b, solution);
  }
}

}  // namespace

Propagator solve_propagator(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            Accuracy accuracy, const QuarkField* guess) {
  Propagator propagator{QuarkField(sources.geometry(), sources.spins(), sources.sources())};
  std::vector<int>& inexact = propagator.inexact_slices;
  Progress progress("solving for a propagator");
  for (int first = 0; first < sources.sources(); first += solver.sources()) {
    const QuarkField b = sources.slice(first, solver.sources());
    std::optional<QuarkField> start;
    if (guess != nullptr) start = guess->slice(first, solver.sources());
    Goal own = goal;
    own.like_solves *= static_cast<double>(sources.sources() - first) / solver.sources();
    if (first > 0) own.last_method = propagator.result.method;
    Solution solution = solver.solve(b, own, start ? &*start : nullptr);
    if (first == 0) propagator.result.history = solution.result.history;
    if (accuracy == Accuracy::each_slice && solution.result.converged()) {
      const std::vector<int> short_slices = refine_slices(solver, b, goal, solution);
      inexact.insert(inexact.end(), short_slices.begin(), short_slices.end());
      if (solution.result.true_residual > goal.tolerance) solution.result.ending = Ending::stalled;
      if (!short_slices.empty() && solution.result.iterations >= goal.max_iterations) {
        solution.result.ending = Ending::iteration_limit;
      }
    }
    propagator.x.assign(first, solution.x);
    if (propagator.result.converged()) propagator.failure = solution.result.failure();
    propagator.longest_solve = std::max(propagator.longest_solve, solution.result.iterations);
    propagator.result.merge(solution.result);
    progress.update(static_cast<double>(first + solver.sources()) / sources.sources());
  }
  std::ranges::sort(inexact);
  inexact.erase(std::unique(inexact.begin(), inexact.end()), inexact.end());
  return propagator;
}

Propagator solve_each_slice(QuarkSolver& solver, const QuarkField& sources, const Goal& goal,
                            const QuarkField* guess) {
  Propagator solved = solve_propagator(solver, sources, goal, Accuracy::each_slice, guess);
  if (!solved.inexact_slices.empty() && solved.result.converged()) {
    log::warning("{} time slices, from t = {} on, are below what the tolerance supports",
                 solved.inexact_slices.size(), solved.inexact_slices.front());
  }
  return solved;
}

}  // namespace wcg
