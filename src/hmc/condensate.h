#pragma once

#include "hmc/checked_solver.h"

namespace wcg {

/// Estimates the chiral condensate tr D^-1 / volume from noise, with solves as precise as those of
/// a force. D is the staggered M, or Wilson's M / (2 kappa). For overlap quarks D^-1 is
/// (1 - M(0) / (2 rho)) M^-1, which has no contact term.
class Condensate {
 public:
  static std::unique_ptr<Condensate> make(QuarkContext& context, const Action& action);
  virtual ~Condensate() = default;

  /// From one noise vector, on the present links.
  virtual double estimate(const RandomStream& stream) = 0;
};

}  // namespace wcg
