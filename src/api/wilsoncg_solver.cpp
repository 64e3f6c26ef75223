#include <memory>

#include "api/engine.h"
#include "api/wilsoncg_state.h"
#include "core/log.h"
#include "cpu/prepare.h"
#include "gl/context_scope.h"
#include "lattice/source.h"
#include "solvers/propagator.h"

namespace wilsoncg {

class detail::SolverState {
 public:
  SolverState(const GaugeState& gauge, const wcg::Action& action, const OptionsState& options)
      : options_(options) {
    const auto scope = enter();
    // Locals, so that a failure frees them while the device is still current.
    auto engine = std::make_unique<wcg::Engine>(options_.engine, gauge.field->geometry(),
                                                wcg::Workload{action});
    data_ = wcg::cpu::prepare(gauge.field, action);
    engine->processor().warn_if_software();
    backend_ = static_cast<Backend>(engine->processor().choice());
    renderer_ = engine->processor().renderer();
    engine_ = std::move(engine);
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
    engine_.reset();
  }

  wcg::Propagator solve(const wcg::QuarkField& b) {
    const auto scope = enter();
    return wcg::solve_each_slice(solver_for(1), b, options_.goal);
  }

  wcg::Propagator propagator(const Site& position) {
    const wcg::Source point{.position = position};
    point.require_inside(data_.geometry());
    const int spins = data_.action.spins();
    const int sources = spins * wcg::colours;
    const auto scope = enter();
    wcg::QuarkSolver& solver = solver_for(sources);
    return wcg::solve_each_slice(solver, make_source(point, data_.geometry(), spins, 0, sources),
                                 options_.goal);
  }

  Backend backend() const { return backend_; }
  const std::string& renderer() const { return renderer_; }

 private:
  /// Null on the CPU, where solvers need not wait for each other.
  std::unique_ptr<wcg::gl::ContextScope> enter() const {
    if (options_.engine.backend == wcg::BackendChoice::cpu) return nullptr;
    return std::make_unique<wcg::gl::ContextScope>();
  }

  void make_device_current() const {
    if (const auto& device = engine_->processor().device()) device->make_current();
  }

  /// The device holds the fields of one workload at a time, and none before the first solve.
  wcg::QuarkSolver& solver_for(int sources) {
    make_device_current();
    if (sources != sources_) {
      solver_.reset();
      engine_ = std::make_unique<wcg::Engine>(options_.engine, data_.geometry(),
                                              wcg::Workload{data_.action, sources});
      sources_ = sources;
    }
    if (!solver_)
      solver_ = wcg::QuarkSolver::make(engine_->plan(data_), data_, engine_->sources_at_once());
    return *solver_;
  }

  OptionsState options_;
  wcg::DiracData data_;
  Backend backend_;
  std::string renderer_;
  int sources_ = 1;
  std::unique_ptr<wcg::Engine> engine_;
  std::unique_ptr<wcg::QuarkSolver> solver_;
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

Backend Solver::backend() const { return in_use(state_).backend(); }

std::string Solver::renderer() const { return in_use(state_).renderer(); }

}  // namespace wilsoncg
