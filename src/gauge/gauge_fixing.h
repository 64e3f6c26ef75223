#pragma once

#include "lattice/backend.h"

namespace wcg {

enum class GaugeCondition { none, coulomb, landau };
inline Names names_of(GaugeCondition /*tag*/) { return {"none", "coulomb", "landau"}; }

struct GaugeFixing {
  GaugeCondition condition = GaugeCondition::none;
  /// On theta, the mean of tr(D D^dagger) / 3 for the divergence D of the traceless U - U^dagger.
  double tolerance = 1e-14;
  Index max_sweeps = 100'000;
};

struct FixedGauge {
  /// One matrix g(x) at each site.
  std::unique_ptr<Field> transformation;
  double theta = 0;
  /// The mean Re tr / 3 of the links that the condition covers, which is at a maximum.
  double functional = 0;
  Index sweeps = 0;
};

/// Finds the transformation, by over-relaxation, for links that came from copy_on(). A `rough` back
/// end does the first sweeps in single precision. Throws a NumericalError if the sweeps run out.
FixedGauge find_gauge(const Field& links, const GaugeFixing& fixing, Backend* rough = nullptr);

/// U_mu(x) <- g(x) U_mu(x) g(x + mu)^dagger
void transform_links(const Field& transformation, Field& links);

Kernels gauge_fixing_kernels();

}  // namespace wcg
