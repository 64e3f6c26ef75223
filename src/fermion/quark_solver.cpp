#include "fermion/quark_solver.h"

#include <cmath>
#include <limits>

#include "core/interruption.h"
#include "core/log.h"
#include "core/stopwatch.h"
#include "fermion/even_odd_solver.h"
#include "fermion/overlap/overlap_solver.h"
#include "lattice/lattice_sums.h"

namespace wcg {
namespace {

/// Of all sources as one long vector, and of the smallest that is not zero.
std::pair<double, double> whole_and_least_norm(const QuarkField& b) {
  double whole = 0;
  double least = std::numeric_limits<double>::infinity();
  for (int source = 0; source < b.sources(); ++source) {
    const double norm = b.norm(source);
    whole = std::hypot(whole, norm);
    if (norm > 0) least = std::min(least, norm);
  }
  return {whole, least};
}

/// Describes the worst clover block of an odd site if it is nearly singular; otherwise nothing.
std::string singular_clover_block(const FermionOperator& host) {
  // An ordinary block has an inverse of order 1.
  constexpr double largest_sound_inverse = 1e4;
  if (!host.action().has_clover()) return "";
  const HostField& inverse = on_host(host.clover_inverse(Parity::odd));
  double largest = over_half(host.geometry(), 2).max([&](Index i) {
    const HermitianBlock& block = inverse.values<HermitianBlock>()[i % 2 * inverse.sites() + i / 2];
    return std::accumulate(block.begin(), block.begin() + 2 * colours, 0.0,
                           [](double sum, double element) { return sum + std::abs(element); });
  });
  if (host.action().traits().takes_mu) largest = std::sqrt(largest);
  if (largest <= largest_sound_inverse) return "";
  return fmt::format(
      "the clover term of an odd site is singular or nearly so (its inverse reaches {:.1e}), which "
      "even-odd preconditioning cannot bear; change csw or kappa slightly",
      largest);
}

}  // namespace

QuarkSolver::QuarkSolver(const SolvePlan& plan, int like_sources,
                         std::shared_ptr<OverlapKernel> kernel)
    : plan_(plan), kernel_(std::move(kernel)) {
  if (plan.action().is_overlap() && !kernel_) kernel_ = std::make_shared<OverlapKernel>(plan);
  // What all sources share gets its memory first.
  if (!kernel_) {
    plan.precise.build_even_odd_terms();
    plan.levels[0].build_even_odd_terms();
    if (plan.precise.links().field().is_on_host() || plan.geometry().is_split())
      plan.host.hopping_terms();
  }
  for (sources_ = plan.most_sources; sources_ > 1; --sources_) {
    if (like_sources % sources_ != 0) continue;
    try {
      plan.geometry().ranks().together([this] { allocate(); });
      break;
    } catch (const ResourceError& error) {
      log::debug("no room for {} sources at once: {}", sources_, error.what());
    }
  }
  if (sources_ == 1) allocate();
  if (plan.warm_up) solver_->warm_up(*b_, *x_);
}

void QuarkSolver::allocate() {
  solver_ = nullptr;
  b_ = nullptr;
  x_ = nullptr;
  if (kernel_) {
    solver_ = std::make_unique<OverlapSolver>(*kernel_, plan_.action());
  } else {
    solver_ = std::make_unique<EvenOddSolver>(plan_, sources_);
  }
  b_ = make_vector(plan_.precise.backend());
  x_ = make_vector(plan_.precise.backend());
}

std::unique_ptr<Field> QuarkSolver::make_vector(Backend& backend) const {
  const FieldType type = plan_.host.vectors(Subset::whole, sources_);
  return kernel_ ? backend.make_field(type) : std::make_unique<Halves>(backend, type);
}

QuarkSolver QuarkSolver::for_mass(const Action& action) && {
  solver_ = nullptr;
  b_ = nullptr;
  x_ = nullptr;
  plan_ = plan_.with(action);
  return {plan_, sources_, kernel_};
}

Solution QuarkSolver::solve(const QuarkField& b, const Goal& goal, const QuarkField* guess) {
  Solution solution = attempt(b, goal, guess);
  check(b, solution);
  conclude(b, goal, solution);
  return solution;
}

SolveResult QuarkSolver::solve_resident(const Field& b, Field& x, const Goal& goal) {
  SolveResult result = solver_->solve(b, x, goal);
  for (const ResidualPoint& point : result.history) {
    if (point.corrected) result.true_residual = point.residual;
  }
  return result;
}

// The first solve has no check to run beside it, so the host builds its operator then. A core is
// left to the thread that drives the device.
std::future<void> QuarkSolver::start(const std::function<void()>& host_work) {
  if (!can_check_meanwhile())
    return host_work ? std::async(std::launch::deferred, host_work) : std::future<void>();
  if (std::exchange(has_attempted_, true) && !host_work) return {};
  return std::async(std::launch::async, [this, &host_work, threads = thread_count()] {
    is_helper_thread = true;
    set_thread_count(std::max(1, threads - 1));
    plan_.host.build_terms();
    if (host_work) host_work();
  });
}

Solution QuarkSolver::attempt(const QuarkField& b, const Goal& goal, const QuarkField* guess,
                              const std::function<void()>& meanwhile) {
  if (b.geometry() != plan_.geometry() || b.type() != b_->type()) {
    throw InputError("the source does not have the lattice and the spins of the operator");
  }
  const auto zero = [&] { return QuarkField(b.geometry(), b.type()); };
  Solution solution{
      zero(),
      zero(),
      {.method = plan_.method.value_or(Method::cg), .storage = plan_.levels[0].storage()}};
  SolveResult& result = solution.result;
  const auto [norm, least_norm] = whole_and_least_norm(b);
  // The sources are one long vector, all of whose residual might lie in the smallest of them.
  const double target = goal.tolerance * (least_norm / norm);
  if (!std::isfinite(norm)) result.ending = Ending::not_finite;
  const bool solves = std::isfinite(norm) && norm > 0;
  if (solves) copy(b, *b_);
  if (solves && guess != nullptr) copy(*guess, *x_);
  // Transfers take all cores, so nothing runs beside them.
  std::future<void> host_work = start(meanwhile);
  if (solves) {
    result = plan_.run(
        *solver_, *b_, *x_,
        {target, goal.max_iterations, norm, guess != nullptr, goal.like_solves, goal.last_method});
  }
  const Stopwatch wait;
  if (host_work.valid()) host_work.get();
  if (!meanwhile) result.setup_seconds += wait.seconds();
  if (solves) copy(*x_, solution.x);
  result.source_norm2 = norm * norm;
  return solution;
}

void QuarkSolver::conclude(const QuarkField& b, const Goal& goal, Solution& solution) {
  SolveResult& result = solution.result;
  const double source_norm2 = result.source_norm2;
  if (result.converged() && !(result.true_residual <= goal.tolerance))
    correct_on_host(b, goal, solution);
  if (result.true_residual <= goal.tolerance) result.ending = Ending::converged;
  if (!result.converged()) result.cause = singular_clover_block(plan_.host);
  result.source_norm2 = source_norm2;
}

// A solver may have met its goal and the check not: a device has only its own copy of the links,
// and a nearly singular clover block magnifies the rounding of its odd site.
void QuarkSolver::correct_on_host(const QuarkField& b, const Goal& goal, Solution& solution) {
  const double residual = goal.tolerance * whole_and_least_norm(b).second;
  SolveResult& result = solution.result;
  const auto rest = make_vector(plan_.host.backend());
  const auto step = make_vector(plan_.host.backend());
  double before = std::numeric_limits<double>::infinity();
  while (result.converged() && result.true_residual > goal.tolerance &&
         result.true_residual < before / 2) {
    log::debug("the last check found a residual of {:.3e}; correcting on the host",
               result.true_residual);
    before = result.true_residual;
    const double norm = whole_and_least_norm(solution.residual).first;
    copy(solution.residual, *rest);
    const SolveResult more =
        solver_->solve(*rest, *step,
                       {residual / norm / 2, goal.max_iterations - result.iterations, norm, false,
                        1, result.method});
    for (const ResidualPoint& point : more.history) {
      result.history.push_back(
          {result.iterations + point.iteration, point.residual * before, point.corrected});
    }
    result.merge(more);
    solution.x += QuarkField::of(*step);
    check(b, solution);
  }
  if (result.converged()) result.ending = Ending::stalled;
}

void QuarkSolver::check(const QuarkField& b, Solution& solution) {
  const Stopwatch clock;
  const QuarkField& x = solution.x;
  if (kernel_) {
    solution.residual = overlap_residual(kernel_->sign(plan_.host), plan_.action(), b, x);
  } else {
    for (const Parity parity : both_parities) {
      plan_.host.apply({Stencil::Form::multiply, &x.half(opposite(parity)), &x.half(parity)},
                       {.result = &solution.residual.half(parity),
                        .factor = -1.0,
                        .terms = {{1.0, &b.half(parity)}}});
    }
  }
  SolveResult& result = solution.result;
  result.true_residual = 0;
  result.solution_norm2 = 0;
  for (int source = 0; source < sources_; ++source) {
    const double error = solution.residual.norm(source);
    result.true_residual =
        larger_or_nan(result.true_residual, error == 0 ? 0 : error / b.norm(source));
    result.solution_norm2 += std::pow(x.norm(source), 2);
  }
  result.verify_seconds += clock.seconds();
}

}  // namespace wcg
