// Powers of the determinant of a QuarkMatrix's positive matrix A. For staggered quarks that is S,
// and M^dagger M = mass^2 + B^dagger B = mass S on the even sites.

#include <algorithm>

#include "core/log.h"
#include "hmc/quark_matrix.h"
#include "hmc/quark_terms.h"
#include "solvers/eigen/lanczos.h"
#include "solvers/rational/power.h"

namespace wcg {
namespace {

/// The eigenvalues of A are least + x / unit, for some x from 0 to a "width".
struct SpectrumShape {
  explicit SpectrumShape(const Action& action)
      : least(action.is_staggered() ? action.mass : 1e-8),
        unit(action.is_staggered() ? action.mass : 1) {}

  RationalPower inverse_power(double power, double width, double error) const {
    return approximate_inverse_power(power, least, least + width / unit, error);
  }

  /// Of Wilson types this is no bound, but single precision could not solve below it.
  double least;
  double unit;
};

/// That of plain staggered quarks can be no larger, as B is half a sum of eight unitary hops. The
/// others stay far below it.
constexpr double usual_width = 16;

/// A pseudofermion whose force is that of phi^dagger f(A) phi.
class PowerTerm : public ActionTerm {
 public:
  void add_derivative(LinkDerivative& derivative, double factor) override {
    fast_.solver().solve(*fast_phi_, force_.shifts);
    for (std::size_t i = 0; i < force_.shifts.size(); ++i)
      fast_.add_derivative(derivative, -factor * force_.residues[i], fast_.solver().solution(i));
  }

 protected:
  PowerTerm(QuarkContext& context, const Action& action, PartialFractions force)
      : force_(std::move(force)),
        fast_(context, Purpose::force, action),
        exact_(context, Purpose::energy, action),
        fast_phi_(fast_.make_field()),
        phi_(exact_.make_field()),
        work_(exact_.make_field()) {}

  const Action& action() const { return fast_.action(); }
  std::string quarks_text(int flavours) const {
    return fmt::format("{}, {} {}", flavours_text(action(), flavours),
                       action().takes_kappa() ? "kappa" : "mass",
                       action().takes_kappa() ? action().kappa : action().mass);
  }

  PartialFractions force_;
  QuarkMatrix fast_;
  QuarkMatrix exact_;
  std::unique_ptr<Field> fast_phi_;
  std::unique_ptr<Field> phi_;
  std::unique_ptr<Field> work_;
};

/// The energy is phi^dagger S^-1 phi.
class FourFlavours final : public PowerTerm {
 public:
  FourFlavours(QuarkContext& context, const Action& action)
      : PowerTerm(context, action, {.shifts = {0}, .residues = {1}}) {}

  std::string description() const override { return quarks_text(4); }

  // phi is the even half of M noise / sqrt(mass).
  double refresh(const RandomStream& stream) override {
    fill_with_noise(*phi_, stream);
    const FermionOperator& dirac = exact_.schur().dirac();
    const auto odd = dirac.make_vector(Subset::odd);
    fill_with_noise(*odd, stream);
    dirac.apply({Stencil::Form::multiply, odd.get(), phi_.get()},
                {.result = phi_.get(), .factor = 1 / std::sqrt(action().mass)});
    copy(*phi_, *fast_phi_);
    return energy();
  }

  double energy() override {
    exact_.solver().solve(*phi_);
    return real_product(*phi_, exact_.solver().solution(), *work_);
  }
};

double power_of(const Action& action, int flavours) {
  return flavours / (action.is_staggered() ? 4.0 : 2.0);
}

/// It is the same function all along a chain, or a trajectory would not be reversible.
PartialFractions rational_force(const Action& action, int flavours, const SolveGoals& goals) {
  const double error = std::clamp(10 * goals.force_tolerance, 1e-12, 1e-3);
  return SpectrumShape(action).inverse_power(power_of(action, flavours), usual_width, error).value;
}

/// For det A^power. The energy is |r(A) phi|^2, with r(x) close to x^(-power/2) on the measured
/// spectrum.
class RootedFlavours final : public PowerTerm {
 public:
  RootedFlavours(QuarkContext& context, const Action& action, int flavours)
      : PowerTerm(context, action, rational_force(action, flavours, context.goals)),
        shape_(action),
        flavours_(flavours),
        error_(std::clamp(context.goals.energy_tolerance, 1e-12, 1e-10)) {}

  std::string description() const override {
    std::string text =
        fmt::format("{}; {} poles in the force", quarks_text(flavours_), force_.shifts.size());
    if (width_ == 0) return text;
    return fmt::format("{}, {} in the energy: error {:.0e} from {:.3g} to {:.3g}", text,
                       root_.value.shifts.size(), root_.error, shape_.unit * shape_.least,
                       shape_.unit * shape_.least + width_);
  }

  // phi = r(A)^-1 noise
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
    return shape_.unit *
           (rough_highest_eigenvalue({space, fast_.positive()}, *fast_phi_) - shape_.least);
  }

  /// With room to move, and in whole numbers, so that the function seldom has to change.
  void cover(double measured) {
    if (!std::isfinite(measured))
      throw NumericalError("the spectrum of a quark is not finite; raise `steps`");
    const double width = std::ceil(1.25 * std::max(measured, 1.0));
    if (width == width_) return;
    root_ = shape_.inverse_power(power_of(action(), flavours_) / 2, width, error_);
    width_ = width;
    log::debug("the largest eigenvalue is {:.4g}, so now {}", shape_.unit * shape_.least + measured,
               description());
  }

  void apply(const PartialFractions& f, const Field& in, Field& out) {
    try {
      exact_.solver().solve(in, f.shifts);
    } catch (const NumericalError&) {
      require_covered(f.shifts[0], in, out);
      throw;
    }
    require_covered(f.shifts[0], in, out);
    out.backend().apply({.result = &out, .terms = {{f.constant, &in}}});
    for (std::size_t i = 0; i < f.shifts.size(); ++i) {
      const Field& x = exact_.solver().solution(i);
      out.backend().apply({.result = &out, .terms = {{1.0, &out}, {f.residues[i], &x}}});
    }
  }

  /// A mode below the range would dominate the solution of the least shift.
  void require_covered(double least_shift, const Field& source, Field& scratch) {
    if (action().is_staggered()) return;
    const Field& x = exact_.solver().solution(0);
    const double quotient =
        real_product(x, source, scratch) / real_product(x, x, scratch) - least_shift;
    if (!(quotient <= 10 * shape_.least)) return;
    throw NumericalError(
        "the single flavour at kappa {} has a mode near zero, where its determinant can change "
        "sign; make it heavier",
        action().kappa);
  }

  SpectrumShape shape_;
  int flavours_;
  double error_;
  /// That which root_ covers.
  double width_ = 0;
  RationalPower root_;
};

}  // namespace

std::unique_ptr<ActionTerm> make_staggered_term(QuarkContext& context, const Action& action,
                                                int flavours) {
  if (flavours == 4) return std::make_unique<FourFlavours>(context, action);
  return std::make_unique<RootedFlavours>(context, action, flavours);
}

std::unique_ptr<ActionTerm> make_one_flavour_term(QuarkContext& context, const Action& action) {
  return std::make_unique<RootedFlavours>(context, action, 1);
}

}  // namespace wcg
