#include "hmc/multigrid_force_solver.h"
#include "hmc/quark_matrix.h"
#include "hmc/quark_terms.h"

namespace wcg {
namespace {

/// The energy is phi^dagger T (S^dagger S)^-1 T^dagger phi, where T is the divisor's Schur
/// complement or 1.
class WilsonTerm final : public ActionTerm {
 public:
  WilsonTerm(QuarkContext& context, const Action& action, const std::optional<Action>& divisor)
      : context_(context),
        fast_(context, Purpose::force, action, divisor),
        exact_(context, Purpose::energy, action, divisor) {}

  std::string description() const override {
    const auto label = [](const Action& action) {
      return fmt::format("kappa {:.8g}{}", action.kappa,
                         action.mu == 0 ? "" : fmt::format(" with mu {}", action.mu));
    };
    return fmt::format("{}, {}{}", flavours_text(fast_.s.action(), 2), label(fast_.s.action()),
                       fast_.t ? " over " + label(fast_.t->action()) : "");
  }

  // phi = T^-dagger S^dagger noise
  double refresh(const RandomStream& stream) override {
    Field& noise = *exact_.work;
    Field& phi = *exact_.phi;
    fill_with_noise(noise, stream);
    const double energy = real_product(noise, noise, phi);
    exact_.s.schur().apply_adjoint(noise, {.result = &phi});
    if (exact_.t) {
      exact_.t->solver().solve(phi);
      exact_.t->schur().apply(exact_.t->solver().solution(), {.result = &phi});
    }
    copy(phi, *fast_.phi);
    return energy;
  }

  double energy() override {
    const Field& source = exact_.source();
    exact_.s.solver().solve(source);
    return real_product(source, exact_.s.solver().solution(), *exact_.work);
  }

  // With X = (S^dagger S)^-1 T^dagger phi, the change is 2 Re(phi^dagger dT X - (S X)^dagger dS X).
  void add_derivative(LinkDerivative& derivative, double factor) override {
    const Field& x = solve_for_force(fast_.source());
    fast_.s.add_derivative(derivative, -factor, x);
    if (fast_.t) fast_.t->schur().add_derivative(derivative, 2 * factor, *fast_.phi, x);
  }

  bool use_multigrid() override {
    if (fast_.s.action().mu != 0) return false;
    try {
      context_.space.links().geometry().ranks().together(
          [this] { multigrid_.emplace(context_, fast_.s.schur()); });
    } catch (const ResourceError&) {
      multigrid_.reset();
      throw;
    }
    return true;
  }

 private:
  const Field& solve_for_force(const Field& source) {
    if (const Field* x = multigrid_ ? multigrid_->solve(source) : nullptr) return *x;
    fast_.s.solver().solve(source);
    return fast_.s.solver().solution();
  }

  /// The matrices and the pseudofermion in one precision.
  struct Side {
    Side(QuarkContext& context, Purpose purpose, const Action& action,
         const std::optional<Action>& divisor)
        : s(context, purpose, action), phi(s.make_field()), work(s.make_field()) {
      if (divisor) t.emplace(context, purpose, *divisor);
    }

    /// T^dagger phi
    const Field& source() {
      if (t) t->schur().apply_adjoint(*phi, {.result = work.get()});
      return t ? *work : *phi;
    }

    QuarkMatrix s;
    std::optional<QuarkMatrix> t;
    std::unique_ptr<Field> phi;
    std::unique_ptr<Field> work;
  };

  QuarkContext& context_;
  Side fast_;
  Side exact_;
  std::optional<MultigridForceSolver> multigrid_;
};

}  // namespace

std::unique_ptr<ActionTerm> make_wilson_term(QuarkContext& context, const Action& action,
                                             const std::optional<Action>& divisor) {
  return std::make_unique<WilsonTerm>(context, action, divisor);
}

}  // namespace wcg
