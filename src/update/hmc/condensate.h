#pragma once

#include "update/hmc/quark_matrix.h"

namespace wcg::update {

/// Estimates the chiral condensate tr D^-1 / volume from noise, with solves as precise as those of
/// a force. D is the staggered M, or Wilson's M / (2 kappa).
class Condensate {
 public:
  Condensate(QuarkContext& context, const Action& action);

  /// From one noise vector, on the present links.
  double estimate(const RandomStream& stream);

 private:
  PhaseSpace& space_;
  QuarkMatrix matrix_;
  std::unique_ptr<Field> exact_noise_;
  std::unique_ptr<Field> noise_;
  std::unique_ptr<Field> work_;
};

}  // namespace wcg::update
