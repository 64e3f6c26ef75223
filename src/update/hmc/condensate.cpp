#include "update/hmc/condensate.h"

namespace wcg::update {

Condensate::Condensate(QuarkContext& context, const Action& action)
    : space_(context.space),
      matrix_(context, Purpose::force, action),
      exact_noise_(space_.exact().make_field(action.spins())),
      noise_(matrix_.make_field()),
      work_(matrix_.make_field()) {}

// S^-1 is the even block of M^-1, and the odd block has the same trace.
double Condensate::estimate(const RandomStream& stream) {
  space_.fill_with_noise(*exact_noise_, Parity::even, stream);
  space_.narrow(*exact_noise_, *noise_);
  const bool staggered = matrix_.action().is_staggered();
  if (!staggered) matrix_.schur().apply_adjoint(*noise_, {.result = work_.get()});
  matrix_.solver().solve(staggered ? *noise_ : *work_);
  const double trace =
      2 * real_product(matrix_.backend(), *noise_, matrix_.solver().solution(), *work_);
  return (staggered ? 1 : 2 * matrix_.action().kappa) * trace / space_.volume();
}

}  // namespace wcg::update
