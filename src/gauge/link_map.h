#pragma once

#include "lattice/backend.h"

namespace wcg {

/// A smooth map from SU(3) links to others. A measurement needs only forward(). An action on the
/// mapped links gives its derivative by those, as gauge/moving_links.h defines it, and pull_back()
/// turns that into a force on the original ones.
class LinkMap {
 public:
  virtual ~LinkMap() = default;
  virtual void forward(const Field& links, Field& mapped) const = 0;
  /// Adds to `sum` the derivative by `links` of what has `derivative` by their image.
  virtual void pull_back(const Field& links, const Field& derivative, Field& sum) const = 0;
};

/// One step of stout smearing (Morningstar and Peardon, hep-lat/0311018).
class Stout final : public LinkMap {
 public:
  explicit Stout(double rho) : rho_(rho) {}
  void forward(const Field& links, Field& mapped) const override;
  void pull_back(const Field& links, const Field& derivative, Field& sum) const override;

 private:
  double rho_;
};

Kernels stout_kernels();

}  // namespace wcg
