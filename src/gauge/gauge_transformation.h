#pragma once

#include <cstdint>

#include "lattice/gauge_field.h"
#include "lattice/quark_field.h"

namespace wcg {

/// A random SU(3) matrix g(x) at each site.
class GaugeTransformation {
 public:
  GaugeTransformation(const Geometry& geometry, std::uint64_t seed);

  /// g(x) U_mu(x) g(x + mu)^dagger
  GaugeField operator()(const GaugeField& gauge) const;
  /// g(x) psi(x)
  QuarkField operator()(QuarkField quarks) const;

 private:
  HostArray<Link> g_;
};

}  // namespace wcg
