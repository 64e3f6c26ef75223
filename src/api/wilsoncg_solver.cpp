#include <mutex>

#include "api/wilsoncg_vectors.h"
#include "fermion/multi_mass.h"
#include "fermion/overlap/overlap_kernel.h"
#include "fermion/overlap/overlap_operator.h"
#include "measure/spectrum.h"

namespace wilsoncg {

class detail::SolverState {
 public:
  enum class Product { operator_, adjoint, hopping };

  SolverState(const GaugeState& gauge, const wcg::Action& action, const OptionsState& options)
      : options_(options),
        lattice_(gauge.geometry().extents()),
        action_(action),
        place_(Place::open(options.solve.context_for(action))) {
    const Turn turn(*place_);
    place_->context().warn_if_software();
    plan_ = wcg::SolvePlan::make(place_->context(), options_.solve, gauge.host(), action);
  }

  SolverState(const SolverState&) = delete;
  SolverState& operator=(const SolverState&) = delete;
  ~SolverState() {
    place_->release([this] {
      solver_.reset();
      solutions_ = {};
      plan_.reset();
    });
  }

  /// What that member returns, once this thread has the solver and the device.
  template <typename Member, typename... Arguments>
  auto call(Member member, const Arguments&... arguments) {
    return guarded([&] {
      const Turn turn(*place_);
      const std::scoped_lock lock(calls_);
      try {
        return (this->*member)(arguments...);
      } catch (const std::exception&) {
        // It may have stopped half way.
        solver_.reset();
        throw;
      }
    });
  }

  Solution solve(const Quark& b) {
    require_fits(b.state());
    if (options_.check == Check::device && place_->context().has_doubles() &&
        !action().is_overlap() && !action().is_domain_wall()) {
      if (const double norm = b.norm(); std::isnormal(norm)) return solve_resident(b.state(), norm);
    }
    wcg::Propagator solved = wcg::solve_each_slice(solver_for(1), *b.state().host(), options_.goal);
    return {holding<Quark>(std::move(solved.x)), result_of(std::move(solved.result))};
  }

  Propagator solve_columns(const PropagatorState& sources) {
    require_fits(*sources.columns);
    const wcg::QuarkField& b = *sources.columns->host();
    wcg::Propagator solved = wcg::solve_each_slice(solver_for(b.sources()), b, options_.goal);
    return Propagator(shared<PropagatorState>(
        {std::make_shared<const QuarkState>(std::move(solved.x)), sources.origin,
         result_of(std::move(solved.result)), action(),
         solved.midpoint ? std::make_shared<const QuarkState>(std::move(*solved.midpoint))
                         : nullptr}));
  }

  std::vector<Solution> solve_masses(const QuarkState& b, const std::vector<Action>& actions) {
    require_fits(b);
    if (actions.empty()) return {};
    std::vector<wcg::Action> quarks;
    for (const Action& each : actions) {
      wcg::Action quark = quarks.emplace_back(each.state().action);
      quark.naik_epsilon = action().naik_epsilon;
      require_like(quark);
    }
    solver_.reset();
    wcg::MassSolutions solved = wcg::MultiMassSolver(plan_->with(quarks.front()), quarks)
                                    .solve(*b.host(), options_.goal, wcg::Accuracy::each_slice);
    std::vector<Solution> solutions;
    solutions.reserve(quarks.size());
    for (std::size_t i = 0; i < quarks.size(); ++i)
      solutions.push_back({holding<Quark>(std::move(solved.x[i])), result_of(solved.each[i])});
    return solutions;
  }

  Quark multiply(const QuarkState& x, Product product) {
    require_fits(x);
    if (action().is_domain_wall())
      throw wcg::InputError(
          "the mobius operator is five-dimensional, and cannot be applied to a quark; solve "
          "instead");
    const bool adjoint = product == Product::adjoint;
    const wcg::FermionOperator& dirac = plan_->precise;
    if (action().is_overlap()) {
      if (product == Product::hopping)
        throw wcg::InputError("the overlap operator has no hopping term");
      return holding<Quark>(
          overlap_times(solver_for(1).kernel()->sign(dirac), action(), *x.host(), adjoint));
    }
    auto image = make_output(dirac.backend(), x.type());
    product == Product::hopping ? dirac.hop(x.in(place_), *image)
                                : dirac.multiply(x.in(place_), *image, adjoint);
    return holding<Quark>(place_, std::move(image));
  }

  Spectrum spectrum(int count, double tolerance) {
    if (count < 1 || count > wcg::most_modes || !(tolerance > 0))
      throw wcg::InputError("a spectrum takes 1 to {} modes, and a positive tolerance",
                            wcg::most_modes);
    const wcg::Spectrum found = normal_spectrum(*plan_, count, tolerance);
    if (const double worst = std::ranges::max(found.residuals); !(worst <= tolerance))
      throw wcg::NumericalError("rounding leaves a residual of {:.1e}; raise the tolerance", worst);
    Spectrum spectrum{found.eigenvalues};
    for (int n = 0; n < found.vectors.sources(); ++n)
      spectrum.vectors.push_back(holding<Quark>(found.vectors.slice(n)));
    return spectrum;
  }

  void set_action(const wcg::Action& other) {
    require_like(other);
    plan_ = plan_->with(other);
    solver_.reset();
    const std::scoped_lock lock(action_lock_);
    action_ = other;
  }

  /// These do not wait for a call that is under way.
  wcg::Action action() const {
    const std::scoped_lock lock(action_lock_);
    return action_;
  }
  Extents lattice() const { return lattice_; }
  const wcg::Context& context() const { return place_->context(); }

 private:
  void require_fits(const QuarkState& vectors) const {
    require_alike(vectors, plan_->geometry(), action().spins());
  }

  void require_like(const wcg::Action& other) const {
    if (other.is_like(action())) return;
    throw wcg::InputError("a solver for {} can change only its kappa, mass or mu, not turn to {}",
                          to_string(action()), to_string(other));
  }

  Solution solve_resident(const QuarkState& b, double norm) {
    wcg::Goal goal = options_.goal;
    goal.source_norm = norm;
    std::shared_ptr<wcg::Field> x = unused_solution_like(b.in(place_));
    wcg::SolveResult result = solver_for(1).solve_resident(b.in(place_), *x, goal);
    return {holding<Quark>(place_, std::move(x)), result_of(std::move(result))};
  }

  /// A new field needs new textures and passes. A caller's loop holds the last
  /// solution during the next solve, so two take turns.
  std::shared_ptr<wcg::Field> unused_solution_like(const wcg::Field& b) {
    if (solutions_[0].use_count() != 1) std::swap(solutions_[0], solutions_[1]);
    if (solutions_[0].use_count() != 1) solutions_[0] = make_like(b);
    return solutions_[0];
  }

  /// The links stay on the device, and the vectors of one kind of solve at a time.
  wcg::QuarkSolver& solver_for(int sources) {
    sources = plan_->most_sources > 1 ? sources : 1;
    if (!solver_ || sources != sources_) solver_.emplace(*plan_, sources);
    sources_ = sources;
    return *solver_;
  }

  OptionsState options_;
  Extents lattice_;
  mutable std::mutex action_lock_;
  wcg::Action action_;
  std::shared_ptr<Place> place_;
  std::recursive_mutex calls_;
  std::optional<wcg::SolvePlan> plan_;
  int sources_ = 1;
  std::optional<wcg::QuarkSolver> solver_;
  std::array<std::shared_ptr<wcg::Field>, 2> solutions_;
};

using detail::in_use;
using detail::SolverState;

Solver::Solver(const GaugeField& gauge, const Action& action, const Options& options)
    : state_(detail::guarded([&] {
        return std::make_unique<SolverState>(gauge.state(), action.state().action, options.state());
      })) {}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Quark& b) { return in_use(state_).call(&SolverState::solve, b); }

Propagator Solver::propagator(const Site& source) {
  return solve(Propagator::point(lattice(), action().spins(), source));
}

Propagator Solver::solve(const Propagator& sources) {
  return in_use(state_).call(&SolverState::solve_columns, sources.state());
}

std::vector<Solution> Solver::solve_masses(const Quark& b, const std::vector<Action>& actions) {
  return in_use(state_).call(&SolverState::solve_masses, b.state(), actions);
}

Quark Solver::apply(const Quark& x) {
  return in_use(state_).call(&SolverState::multiply, x.state(), SolverState::Product::operator_);
}

Quark Solver::apply_adjoint(const Quark& x) {
  return in_use(state_).call(&SolverState::multiply, x.state(), SolverState::Product::adjoint);
}

Quark Solver::hop(const Quark& x) {
  return in_use(state_).call(&SolverState::multiply, x.state(), SolverState::Product::hopping);
}

Spectrum Solver::spectrum(int count, double tolerance) {
  return in_use(state_).call(&SolverState::spectrum, count, tolerance);
}

void Solver::set_action(const Action& action) {
  in_use(state_).call(&SolverState::set_action, action.state().action);
}

Action Solver::action() const {
  return Action(detail::shared<detail::ActionState>({in_use(state_).action()}));
}

Extents Solver::lattice() const { return in_use(state_).lattice(); }

Backend Solver::backend() const { return static_cast<Backend>(in_use(state_).context().choice()); }

std::string Solver::renderer() const { return in_use(state_).context().renderer(); }

}  // namespace wilsoncg
