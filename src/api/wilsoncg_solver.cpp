#include <memory>

#include "api/wilsoncg_state.h"
#include "core/log.h"
#include "fermion/propagator.h"
#include "fermion/solve_plan.h"
#include "gl/context_scope.h"
#include "lattice/source.h"

namespace wilsoncg {

class detail::SolverState {
 public:
  SolverState(const GaugeState& gauge, const wcg::Action& action, const OptionsState& options)
      : options_(options) {
    const auto scope = enter();
    // Locals, so that a failure frees them while the device is still current.
    wcg::Context context = options_.solve.open_context(action);
    context.warn_if_software();
    plan_ = wcg::SolvePlan::make(context, options_.solve, gauge.field, action);
    context_ = std::move(context);
  }

  SolverState(const SolverState&) = delete;
  SolverState& operator=(const SolverState&) = delete;

  ~SolverState() {
    const auto scope = enter();
    try {
      make_device_current();
    } catch (const wcg::Error& error) {
      // With no context current, the deletions below do nothing.
      wcg::log::warning("a solver's GPU memory is not freed: {}", error.what());
    }
    solver_.reset();
    plan_.reset();
    context_.reset();
  }

  wcg::Propagator solve(const wcg::QuarkField& b) {
    const auto scope = enter();
    return wcg::solve_each_slice(solver_for(1), b, options_.goal);
  }

  wcg::Propagator propagator(const Site& position) {
    const wcg::Source point{.position = position};
    point.require_inside(plan_->geometry());
    const int spins = plan_->action().spins();
    const int sources = spins * wcg::colours;
    const auto scope = enter();
    wcg::QuarkSolver& solver = solver_for(sources);
    return wcg::solve_each_slice(solver, make_source(point, plan_->geometry(), spins, 0, sources),
                                 options_.goal);
  }

  void set_action(const wcg::Action& action) {
    if (!action.is_like(plan_->action())) {
      throw wcg::InputError("a solver for {} can change only its kappa, mass or mu, not turn to {}",
                            to_string(plan_->action()), to_string(action));
    }
    const auto scope = enter();
    make_device_current();
    plan_ = plan_->with(action);
    solver_.reset();
  }

  Backend backend() const { return static_cast<Backend>(context_->choice()); }
  std::string renderer() const { return context_->renderer(); }

 private:
  /// Null on the CPU, where solvers need not wait for each other.
  std::unique_ptr<wcg::gl::ContextScope> enter() const {
    if (options_.solve.context.backend == wcg::BackendChoice::cpu) return nullptr;
    return std::make_unique<wcg::gl::ContextScope>();
  }

  void make_device_current() const {
    if (const auto& device = context_->device()) device->make_current();
  }

  /// The links stay on the device, and the vectors of one kind of solve at a time.
  wcg::QuarkSolver& solver_for(int sources) {
    make_device_current();
    sources = plan_->most_sources > 1 ? sources : 1;
    if (!solver_ || sources != sources_) solver_.emplace(*plan_, sources);
    sources_ = sources;
    return *solver_;
  }

  OptionsState options_;
  std::optional<wcg::Context> context_;
  std::optional<wcg::SolvePlan> plan_;
  int sources_ = 1;
  std::optional<wcg::QuarkSolver> solver_;
};

namespace {

detail::SolverState& in_use(const std::unique_ptr<detail::SolverState>& state) {
  if (!state) throw Error(Error::Kind::input, "this solver has been moved from");
  return *state;
}

Result result_of(wcg::SolveResult result) {
  return Result(detail::shared<detail::ResultState>({std::move(result)}));
}

}  // namespace

Solver::Solver(const GaugeField& gauge, const Action& action, const Options& options)
    : state_(detail::guarded([&] {
        return std::make_unique<detail::SolverState>(gauge.state(), action.state().action,
                                                     options.state());
      })) {}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Quark& b) {
  return detail::guarded([&] {
    wcg::Propagator solution = in_use(state_).solve(b.state().field);
    return Solution{Quark(detail::shared<detail::QuarkState>({std::move(solution.x)})),
                    result_of(std::move(solution.result))};
  });
}

Propagator Solver::propagator(const Site& source) {
  return detail::guarded([&] {
    wcg::Propagator solved = in_use(state_).propagator(source);
    return Propagator(detail::shared<detail::PropagatorState>(
        {std::move(solved.x), source, result_of(std::move(solved.result))}));
  });
}

void Solver::set_action(const Action& action) {
  detail::guarded([&] { in_use(state_).set_action(action.state().action); });
}

Backend Solver::backend() const { return in_use(state_).backend(); }

std::string Solver::renderer() const { return in_use(state_).renderer(); }

}  // namespace wilsoncg
