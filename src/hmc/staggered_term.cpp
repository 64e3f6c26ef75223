// On the even sites, staggered quarks have M^dagger M = mass^2 + B^dagger B = mass S.

#include <algorithm>

#include "core/log.h"
#include "hmc/quark_matrix.h"
#include "hmc/quark_terms.h"
#include "solvers/eigen/lanczos.h"
#include "solvers/rational/power.h"

namespace wcg {
namespace {

/// No eigenvalue of B^dagger B can be larger, as B is half a sum of eight unitary hops.
constexpr double widest_spectrum = 16;

/// A pseudofermion whose force is that of phi^dagger f(S) phi.
class StaggeredTerm : public ActionTerm {
 public:
  void add_derivative(Field& sum, double factor) override {
    fast_.solver().solve(*fast_phi_, force_.shifts);
    for (std::size_t i = 0; i < force_.shifts.size(); ++i) {
      const Field& x = fast_.solver().solution(i);
      fast_.schur().add_derivative(sum, -factor * force_.residues[i], x, x);
    }
  }

 protected:
  StaggeredTerm(QuarkContext& context, const Action& action, PartialFractions force)
      : mass_(action.mass),
        force_(std::move(force)),
        fast_(context, Purpose::force, action),
        exact_(context, Purpose::energy, action),
        fast_phi_(fast_.make_field()),
        phi_(exact_.make_field()),
        work_(exact_.make_field()) {}

  double mass_;
  PartialFractions force_;
  QuarkMatrix fast_;
  QuarkMatrix exact_;
  std::unique_ptr<Field> fast_phi_;
  std::unique_ptr<Field> phi_;
  std::unique_ptr<Field> work_;
};

/// The energy is phi^dagger S^-1 phi.
class FourFlavours final : public StaggeredTerm {
 public:
  FourFlavours(QuarkContext& context, const Action& action)
      : StaggeredTerm(context, action, {.shifts = {0}, .residues = {1}}) {}

  std::string description() const override {
    return fmt::format("4 staggered flavours, mass {}", mass_);
  }

  // phi is the even half of M noise / sqrt(mass).
  double refresh(const RandomStream& stream) override {
    fill_with_noise(*phi_, stream);
    const FermionOperator& dirac = exact_.schur().dirac();
    const auto odd = dirac.make_vector(Subset::odd);
    fill_with_noise(*odd, stream);
    dirac.apply({Stencil::Form::multiply, odd.get(), phi_.get()},
                {.result = phi_.get(), .factor = 1 / std::sqrt(mass_)});
    copy(*phi_, *fast_phi_);
    return energy();
  }

  double energy() override {
    exact_.solver().solve(*phi_);
    return real_product(*phi_, exact_.solver().solution(), *work_);
  }
};

/// For an S whose B^dagger B has eigenvalues up to `width`.
RationalPower staggered_power(double power, double mass, double width, double error) {
  return approximate_inverse_power(power, mass, mass + width / mass, error);
}

/// It covers every spectrum, so that the force is the same function all along a chain.
PartialFractions rational_force(int flavours, double mass, const SolveGoals& goals) {
  const double error = std::clamp(10 * goals.force_tolerance, 1e-12, 1e-3);
  return staggered_power(flavours / 4.0, mass, widest_spectrum, error).value;
}

/// The energy is |r(S) phi|^2, with r(x) close to x^(-flavours/8) on the measured spectrum.
class RootedFlavours final : public StaggeredTerm {
 public:
  RootedFlavours(QuarkContext& context, const Action& action, int flavours)
      : StaggeredTerm(context, action, rational_force(flavours, action.mass, context.goals)),
        flavours_(flavours),
        error_(std::clamp(context.goals.energy_tolerance, 1e-12, 1e-10)) {}

  std::string description() const override {
    std::string text =
        fmt::format("{} staggered flavour{}, mass {}; {} poles in the force", flavours_,
                    flavours_ == 1 ? "" : "s", mass_, force_.shifts.size());
    if (width_ == 0) return text;
    return fmt::format("{}, {} in the energy: error {:.0e} from {:.3g} to {:.3g}", text,
                       root_.value.shifts.size(), root_.error, mass_ * mass_,
                       mass_ * mass_ + width_);
  }

  // phi = r(S)^-1 noise
  double refresh(const RandomStream& stream) override {
    fill_with_noise(*work_, stream);
    const double energy = real_product(*work_, *work_, *phi_);
    copy(*work_, *fast_phi_);
    cover(measure_width());
    apply(root_.reciprocal, *work_, *phi_);
    copy(*phi_, *fast_phi_);
    return energy;
  }

  double energy() override {
    constexpr double lanczos_error = 1.05;
    if (const double width = measure_width(); lanczos_error * width > width_) cover(width);
    apply(root_.value, *phi_, *work_);
    return real_product(*work_, *work_, *work_);
  }

 private:
  /// Lanczos starts from fast_phi_, which must hold noise or the pseudofermion.
  double measure_width() {
    VectorSpace space(fast_phi_->backend(), fast_phi_->type());
    return mass_ * (rough_highest_eigenvalue({space, fast_.schur()}, *fast_phi_) - mass_);
  }

  /// With room to move, and in whole numbers, so that the function seldom has to change.
  void cover(double measured) {
    const double roomy = std::ceil(1.25 * std::max(measured, 1.0));
    const double width = roomy < widest_spectrum ? roomy : widest_spectrum;
    if (width == width_) return;
    root_ = staggered_power(flavours_ / 8.0, mass_, width, error_);
    width_ = width;
    log::debug("the largest eigenvalue is {:.4g}, so now {}", mass_ * mass_ + measured,
               description());
  }

  void apply(const PartialFractions& f, const Field& in, Field& out) {
    exact_.solver().solve(in, f.shifts);
    out.backend().apply({.result = &out, .terms = {{f.constant, &in}}});
    for (std::size_t i = 0; i < f.shifts.size(); ++i) {
      const Field& x = exact_.solver().solution(i);
      out.backend().apply({.result = &out, .terms = {{1.0, &out}, {f.residues[i], &x}}});
    }
  }

  int flavours_;
  double error_;
  /// The eigenvalues of B^dagger B that root_ covers.
  double width_ = 0;
  RationalPower root_;
};

}  // namespace

std::unique_ptr<ActionTerm> make_staggered_term(QuarkContext& context, const Action& action,
                                                int flavours) {
  if (flavours == 4) return std::make_unique<FourFlavours>(context, action);
  return std::make_unique<RootedFlavours>(context, action, flavours);
}

}  // namespace wcg
