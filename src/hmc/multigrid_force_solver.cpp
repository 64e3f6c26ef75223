#include "hmc/multigrid_force_solver.h"

#include "core/log.h"
#include "core/stopwatch.h"
#include "solvers/descent.h"

namespace wcg {
namespace {

constexpr std::size_t kept_directions = 8;
// CG would have done as much in the time of these.
constexpr Index most_cycles = 200;

void gamma5_at(SiteCall& at) {
  const std::span turned(at.vector_out(0, 0), 4 * colours);
  std::copy_n(at.vector_in(0, at.x, 0), turned.size(), turned.begin());
  apply_chirality(Chirality::gamma5, turned);
}

}  // namespace

const Kernel& gamma5_kernel() {
  constexpr FieldType vector = FieldType::vectors(4, Subset::even);
  static const Kernel kernel{.name = "gamma5",
                             .shader = "hmc/gamma5.glsl",
                             .on_host = gamma5_at,
                             .domain = Kernel::Domain::sites,
                             .inputs = {{"original", vector}},
                             .outputs = {{"turned", vector}}};
  return kernel;
}

MultigridForceSolver::MultigridForceSolver(QuarkContext& context, SchurComplement& schur)
    : context_(context),
      dirac_(schur.dirac()),
      multigrid_(multigrid::choose_shape(dirac_.geometry(), {})),
      cycle_(dirac_.rows(), multigrid_.reserve(dirac_), 1),
      method_(schur, &cycle_, kept_directions),
      source_(schur.make_vector()),
      x_(schur.make_vector()) {
  multigrid::Hierarchy::require_room_to_set_up(dirac_.rows());
}

const Field* MultigridForceSolver::solve(const Field& b) {
  dirac_.backend().finish();
  const WorkClock clock;
  cycle_.set_mass(multigrid_.set_up(dirac_));
  const Field* solved = &b;
  for (int system = 0; system < 2 && solved != nullptr; ++system) {
    dirac_.backend().run(gamma5_kernel(), {{solved}, {source_.get()}});
    const SolveResult result =
        PlainSolver(method_).solve(*source_, *x_, {tolerance(context_.goals), most_cycles});
    context_.iterations += result.iterations;
    solved = result.converged() ? x_.get() : nullptr;
  }
  context_.solver_seconds += clock.seconds();
  if (solved == nullptr && !std::exchange(has_warned_, true))
    log::warning(
        "multigrid did not converge for a force, so CG takes it; `solver cg` may be faster");
  return solved;
}

}  // namespace wcg
