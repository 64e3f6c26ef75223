#include "hmc/quark_matrix.h"
#include "hmc/quark_terms.h"

namespace wcg {
namespace {

/// The energy is phi^dagger T (S^dagger S)^-1 T^dagger phi, where T is the divisor's Schur
/// complement or 1.
class WilsonTerm final : public ActionTerm {
 public:
  WilsonTerm(QuarkContext& context, const Action& action, const std::optional<Action>& divisor)
      : fast_(context, Purpose::force, action, divisor),
        exact_(context, Purpose::energy, action, divisor) {}

  std::string description() const override {
    const auto label = [](const Action& action) {
      return fmt::format("kappa {:.8g}{}", action.kappa,
                         action.mu == 0 ? "" : fmt::format(" with mu {}", action.mu));
    };
    return fmt::format("2 Wilson flavours, {}{}", label(fast_.s.action()),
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
    const Field& source = exact_.solve();
    return real_product(source, exact_.s.solver().solution(), *exact_.work);
  }

  // With X = (S^dagger S)^-1 T^dagger phi, the change is 2 Re(phi^dagger dT X - (S X)^dagger dS X).
  void add_derivative(Field& sum, double factor) override {
    fast_.solve();
    const Field& x = fast_.s.solver().solution();
    fast_.s.schur().apply(x, {.result = fast_.work.get()});
    fast_.s.schur().add_derivative(sum, -2 * factor, *fast_.work, x);
    if (fast_.t) fast_.t->schur().add_derivative(sum, 2 * factor, *fast_.phi, x);
  }

 private:
  /// The matrices and the pseudofermion in one precision.
  struct Side {
    Side(QuarkContext& context, Purpose purpose, const Action& action,
         const std::optional<Action>& divisor)
        : s(context, purpose, action), phi(s.make_field()), work(s.make_field()) {
      if (divisor) t.emplace(context, purpose, *divisor);
    }

    /// Solves for X, and returns the source T^dagger phi.
    const Field& solve() {
      if (t) t->schur().apply_adjoint(*phi, {.result = work.get()});
      const Field& source = t ? *work : *phi;
      s.solver().solve(source);
      return source;
    }

    QuarkMatrix s;
    std::optional<QuarkMatrix> t;
    std::unique_ptr<Field> phi;
    std::unique_ptr<Field> work;
  };

  Side fast_;
  Side exact_;
};

}  // namespace

std::unique_ptr<ActionTerm> make_wilson_term(QuarkContext& context, const Action& action,
                                             const std::optional<Action>& divisor) {
  return std::make_unique<WilsonTerm>(context, action, divisor);
}

}  // namespace wcg
