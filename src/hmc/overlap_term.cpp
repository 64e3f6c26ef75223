#include "core/log.h"
#include "fermion/overlap/overlap_kernel.h"
#include "hmc/overlap_matrix.h"
#include "hmc/quark_terms.h"

namespace wcg {
namespace {

/// The energy is phi^dagger (M^dagger M)^-1 phi, with a sign function that is measured and proved
/// on the very links, as that of a propagator is.
class OverlapTerm final : public ActionTerm {
 public:
  OverlapTerm(QuarkContext& context, const Action& action)
      : context_(context),
        space_(context.space),
        action_(action),
        sign_(make_force_sign(space_, action)),
        fast_(context, Purpose::force, *sign_, action),
        fast_phi_(sign_->space().make()),
        left_(sign_->space().make()),
        right_(sign_->space().make()) {}

  std::string description() const override {
    const std::string text =
        fmt::format("2 overlap flavours, mass {}, rho {}", action_.mass, action_.rho);
    return std::isfinite(least_gap_)
               ? fmt::format("{}; least |H_W| measured {:.3g}", text, least_gap_)
               : text;
  }

  // M M^dagger = M^dagger M, so phi = M noise has the right weight.
  double refresh(const RandomStream& stream) override {
    OverlapOperator overlap(exact_sign(), action_);
    phi_ = whole_noise(overlap.space(), stream);
    const double norm = overlap.space().norm(*phi_);
    overlap.apply(*phi_, *phi_, 0);
    copy(*phi_, *fast_phi_);
    return norm * norm;
  }

  double energy() override {
    OverlapMatrix matrix(context_, Purpose::energy, exact_sign(), action_);
    const double positive = matrix.solve(Chirality::positive, *phi_);
    return positive + matrix.solve(Chirality::negative, *phi_);
  }

  // For the solution X of chirality +-1, the change is -+2 a b X^dagger d sign X. With
  // sign = sum_l c_l H / (H^2 + s_l) and Y_l = (H^2 + s_l)^-1 X, that last product is
  //   sum_l c_l (s_l Y_l^dagger dH Y_l - (H Y_l)^dagger dH H Y_l).
  void add_derivative(LinkDerivative& sum, double factor) override {
    const double tolerance = context_.goals.force_tolerance;
    const Zolotarev& poles = sign_->approximation(tolerance);
    for (const Chirality sector : both_sectors) {
      fast_.solve(sector, *fast_phi_);
      const double weight =
          (sector == Chirality::positive ? -2 : 2) * fast_.overlap().a * fast_.overlap().b * factor;
      const FieldList y = sign_->solve_poles(fast_.solution(), tolerance);
      for (std::size_t l = 0; l < y.size(); ++l) {
        add_kernel_derivative(sum, weight * poles.weights[l] * poles.shifts[l], *y[l]);
        sign_->hermitian().apply(*y[l], {.result = right_.get()});
        add_kernel_derivative(sum, -weight * poles.weights[l], *right_);
      }
    }
  }

 private:
  /// Of `factor` times v^dagger H v, whose two halves between the parities are equal.
  void add_kernel_derivative(LinkDerivative& sum, double factor, const Field& v) {
    sign_->project(v, *left_, Chirality::gamma5);
    sign_->wilson().add_derivative(sum, 2 * factor, Parity::even, *left_, v);
  }

  SignFunction& exact_sign() {
    const FermionOperator exact = space_.dirac(Purpose::energy, action_);
    if (!kernel_ || kernel_version_ != exact.links().field().version()) {
      kernel_.emplace(SolvePlan::only(exact));
      kernel_version_ = exact.links().field().version();
      note_gap(kernel_->summary().lowest);
    }
    return kernel_->sign(exact);
  }

  void note_gap(double gap) {
    least_gap_ = std::min(least_gap_, gap);
    if (gap >= least_forced_gap) return;
    log::warning(
        "the kernel has an eigenvalue of {:.2g}, below the {} that the force covers, so the "
        "acceptance may suffer and the topology may change; raise `ghost_mu`",
        gap, least_forced_gap);
  }

  QuarkContext& context_;
  PhaseSpace& space_;
  Action action_;
  std::unique_ptr<SignFunction> sign_;
  OverlapMatrix fast_;
  std::unique_ptr<Field> fast_phi_;
  std::unique_ptr<Field> left_;
  std::unique_ptr<Field> right_;
  std::unique_ptr<Field> phi_;
  std::optional<OverlapKernel> kernel_;
  Index kernel_version_ = 0;
  double least_gap_ = HUGE_VAL;
};

}  // namespace

std::unique_ptr<ActionTerm> make_overlap_term(QuarkContext& context, const Action& action) {
  return std::make_unique<OverlapTerm>(context, action);
}

std::unique_ptr<ActionTerm> make_topology_term(QuarkContext& context, const Action& overlap,
                                               double ghost_mu) {
  Action ghost = overlap.kernel();
  ghost.kind = ActionKind::twisted;
  ghost.mu = ghost_mu;
  return make_wilson_term(context, overlap.kernel(), ghost);
}

}  // namespace wcg
