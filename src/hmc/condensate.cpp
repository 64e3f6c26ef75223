#include "hmc/condensate.h"

#include "hmc/overlap_matrix.h"
#include "hmc/quark_matrix.h"

namespace wcg {
namespace {

class EvenSiteCondensate final : public Condensate {
 public:
  EvenSiteCondensate(QuarkContext& context, const Action& action)
      : space_(context.space),
        matrix_(context, Purpose::force, action),
        exact_noise_(space_.dirac(Purpose::energy, action).make_vector(Subset::even)),
        noise_(matrix_.make_field()),
        work_(matrix_.make_field()) {}

  // S^-1 is the even block of M^-1, and the odd block has the same trace.
  double estimate(const RandomStream& stream) override {
    fill_with_noise(*exact_noise_, stream);
    copy(*exact_noise_, *noise_);
    const bool staggered = matrix_.action().is_staggered();
    if (!staggered) matrix_.schur().apply_adjoint(*noise_, {.result = work_.get()});
    matrix_.solver().solve(staggered ? *noise_ : *work_);
    const double trace = 2 * real_product(*noise_, matrix_.solver().solution(), *work_);
    return (staggered ? 1 : 2 * matrix_.action().kappa) * trace / space_.volume();
  }

 private:
  PhaseSpace& space_;
  QuarkMatrix matrix_;
  std::unique_ptr<Field> exact_noise_;
  std::unique_ptr<Field> noise_;
  std::unique_ptr<Field> work_;
};

class OverlapCondensate final : public Condensate {
 public:
  OverlapCondensate(QuarkContext& context, const Action& action)
      : space_(context.space),
        action_(action),
        sign_(make_force_sign(space_, action)),
        matrix_(context, Purpose::force, *sign_, action) {}

  // Within a chirality, D^-1 is mass (rho^2 (M^dagger M)^-1 - 1 / 4) / (a b).
  double estimate(const RandomStream& stream) override {
    const auto noise = whole_noise(sign_->space(), stream);
    double trace = -std::pow(sign_->space().norm(*noise), 2) / 4;
    for (const Chirality sector : both_sectors) {
      trace += action_.rho * action_.rho * matrix_.solve(sector, *noise);
    }
    return action_.mass * trace / (matrix_.overlap().a * matrix_.overlap().b * space_.volume());
  }

 private:
  PhaseSpace& space_;
  Action action_;
  std::unique_ptr<SignFunction> sign_;
  OverlapMatrix matrix_;
};

}  // namespace

std::unique_ptr<Condensate> Condensate::make(QuarkContext& context, const Action& action) {
  if (action.is_overlap()) return std::make_unique<OverlapCondensate>(context, action);
  return std::make_unique<EvenSiteCondensate>(context, action);
}

}  // namespace wcg
