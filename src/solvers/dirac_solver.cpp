#include "solvers/dirac_solver.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/log.h"
#include "core/stopwatch.h"
#include "core/timing.h"
#include "lattice/lattice_sums.h"
#include "solvers/bicgstab.h"
#include "solvers/conjugate_gradient.h"
#include "solvers/eigen/deflated_cg.h"
#include "solvers/full_operator.h"
#include "solvers/reliable_updates.h"

namespace wcg {
namespace {

// No other solver or precision can improve on a residual this small.
constexpr double rounding_floor = 1e-15;

const char* setback_name(Ending ending) {
  return ending == Ending::stalled ? "stalled" : "broke down";
}

/// Describes the worst clover block of an odd site if it is nearly singular; otherwise nothing.
std::string singular_clover_block(const DiracData& data) {
  // An ordinary block has an inverse of order 1.
  constexpr double largest_sound_inverse = 1e4;
  const CloverField* odd = data.clover[static_cast<int>(Parity::odd)].get();
  if (odd == nullptr) return "";
  double largest = over_half(data.geometry(), 2).max([&](Index i) {
    const auto diagonal = std::span(odd->inverse[i / 2][i % 2]).first(2 * colours);
    return std::accumulate(diagonal.begin(), diagonal.end(), 0.0,
                           [](double sum, double element) { return sum + std::abs(element); });
  });
  if (data.action.traits().takes_mu) largest = std::sqrt(largest);
  if (largest <= largest_sound_inverse) return "";
  return fmt::format(
      "the clover term of an odd site is singular or nearly so (its inverse reaches {:.1e}), which "
      "even-odd preconditioning cannot bear; change csw or kappa slightly",
      largest);
}

}  // namespace

DiracSolver::DiracSolver(SolvePlan plan, DiracData data, int sources)
    : plan_(std::move(plan)),
      data_(std::move(data)),
      sources_(sources),
      host_dirac_(plan_.host->make_dirac(data_, {}, sources)),
      correction_(plan_.precise, data_, sources) {
  if (plan_.deflate > 0) find_modes();
  attempt(0).krylov(plan_.method);
  if (plan_.warm_up) warm_up();
}

Solution DiracSolver::solve(const QuarkField& b, const Goal& goal, const QuarkField* guess) {
  Solution solution = zero_solution(b);
  SolveResult& result = solution.result;
  result = {.method = plan_.method, .storage = plan_.inner[0].storage, .modes = modes_summary_};

  double norm = 0;
  double least_norm = std::numeric_limits<double>::infinity();
  for (int source = 0; source < sources_; ++source) {
    const double own_norm = b.norm(source);
    norm = std::hypot(norm, own_norm);
    if (own_norm > 0) least_norm = std::min(least_norm, own_norm);
  }
  if (!admit_source(norm, result)) return solution;

  // The sources are one long vector, all of whose residual might lie in the smallest of them.
  const double target = goal.tolerance * (least_norm / norm);
  correction_.load(b, norm);
  improve(correction_, guess, target, goal, result, solution.x);
  check(b, solution);

  if (result.converged() && !(result.true_residual <= goal.tolerance)) {
    correct_on_host(b, target * norm, goal, solution);
  }
  if (result.true_residual <= goal.tolerance) result.ending = Ending::converged;
  if (!result.converged()) result.cause = singular_clover_block(data_);
  return solution;
}

// The even sites may be solved and the full system not: a device has only its own copy of the
// links, and a nearly singular clover block magnifies the rounding of its odd site.
void DiracSolver::correct_on_host(const QuarkField& b, double residual, const Goal& goal,
                                  Solution& solution) {
  SolveResult& result = solution.result;
  Correction on_host({plan_.host}, data_, sources_);
  double before = std::numeric_limits<double>::infinity();
  while (result.converged() && result.true_residual > goal.tolerance &&
         result.true_residual < before / 2) {
    log::debug("the last check found a residual of {:.3e}; correcting on the host",
               result.true_residual);
    before = result.true_residual;
    double norm = 0;
    for (int source = 0; source < sources_; ++source) {
      norm = std::hypot(norm, solution.residual.norm(source));
    }
    on_host.load(solution.residual, norm);
    const std::size_t earlier = result.history.size();
    // The step takes the place of the residual, which check() computes again.
    improve(on_host, nullptr, residual / norm / 2, goal, result, solution.residual);
    for (ResidualPoint& point : std::span(result.history).subspan(earlier))
      point.residual *= before;
    solution.x += solution.residual;
    check(b, solution);
  }
  if (result.converged()) result.ending = Ending::stalled;
}

Krylov& DiracSolver::Attempt::krylov(Method method) {
  std::unique_ptr<Krylov>& made = methods[method];
  if (!made && method == Method::cg && modes != nullptr) {
    made = std::make_unique<DeflatedCg>(system.view(), *modes);
  }
  if (!made && method == Method::cg) made = std::make_unique<ConjugateGradient>(system.view());
  if (!made) made = std::make_unique<BiCgStab>(system.view());
  return *made;
}

DiracSolver::Attempt& DiracSolver::attempt(std::size_t rung) {
  return attempts_.try_emplace(rung, plan_.inner[rung], data_, sources_).first->second;
}

void DiracSolver::find_modes() {
  if (sources_ != 1) throw Error("a deflated solver takes one source at a time");
  const Stopwatch clock;
  const std::size_t rung = plan_.first_full_rung();
  modes_ = modes_for_cg(plan_.inner.at(rung), data_, *plan_.deflate);
  modes_summary_ = {*plan_.deflate, modes_.values.front(), modes_.values.back(), modes_.upper,
                    clock.seconds()};
  attempt(0).modes = attempt(rung).modes = &modes_;
}

// The fields hold rubbish at this point, which every solve overwrites before it reads it.
void DiracSolver::warm_up() {
  const KrylovSystem system = attempt(0).system.view();
  Krylov& krylov = attempt(0).krylov(plan_.method);
  system.backend.apply({.result = &system.increment});
  krylov.restart(correction_.replace_residual(system));
  krylov.step();
  krylov.resume(krylov.step());
  krylov.flush();
  correction_.absorb_increment(system);
  system.backend.finish();
}

void DiracSolver::improve(Correction& correction, const QuarkField* guess, double target,
                          const Goal& goal, SolveResult& result, QuarkField& x) {
  const SolveResult before = result;
  const double seconds = median_seconds(
      goal.repeats,
      [&] {
        result = before;
        correction.start_from(guess);
        const Stopwatch clock;
        descend(correction, target, goal.max_iterations, result);
        return clock.seconds();
      },
      data_.geometry().ranks());
  result.solve_seconds += seconds;
  const Stopwatch clock;
  correction.store(x);
  log::debug("fetching the solution took {:.3f} s", clock.seconds());
}

// Tries one solver after another, each from where the last one left the solution.
void DiracSolver::descend(Correction& correction, double target, Index max_iterations,
                          SolveResult& result) {
  for (std::size_t rung = 0;;) {
    result.storage = plan_.inner[rung].storage;
    result.ending =
        iterate_reliably(attempt(rung).krylov(result.method), attempt(rung).system.view(),
                         correction, target, max_iterations, result);
    if (result.converged() || result.ending == Ending::iteration_limit) break;
    if (result.history.back().corrected && result.history.back().residual < rounding_floor) break;
    if (result.method != Method::cg) {
      log::warning("{} {} after {} iterations; falling back to cg", name(result.method),
                   setback_name(result.ending), result.iterations);
      result.method = Method::cg;
    } else if (++rung < plan_.inner.size()) {
      log::warning("{} precision {} after {} iterations; {}", name(result.storage.precision),
                   setback_name(result.ending), result.iterations,
                   describe_step_up(result.storage, plan_.inner[rung].storage));
    } else {
      break;
    }
  }
}

void DiracSolver::check(const QuarkField& b, Solution& solution) {
  const Stopwatch clock;
  SolveResult& result = solution.result;
  solution.residual = residual_of(*host_dirac_, b, solution.x);
  result.true_residual = 0;
  result.solution_norm2 = 0;
  for (int source = 0; source < sources_; ++source) {
    const double error = solution.residual.norm(source);
    const double relative = error == 0 ? 0 : error / b.norm(source);
    if (relative > result.true_residual || std::isnan(relative)) result.true_residual = relative;
    result.solution_norm2 += std::pow(solution.x.norm(source), 2);
  }
  result.verify_seconds += clock.seconds();
}

}  // namespace wcg
