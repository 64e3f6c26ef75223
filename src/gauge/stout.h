#pragma once

#include "gauge/link_map.h"

namespace wcg {

/// Morningstar and Peardon, hep-lat/0311018.
class StoutStep final : public LinkMap {
 public:
  explicit StoutStep(double rho) : rho_(rho) {}

  void forward(const Field& from, Field& to) const override;
  void pull_back(const Field& from, const Field& by_to, Field& by_from) const override;
  bool ends_in_su3() const override { return true; }

 private:
  double rho_;
};

Kernels stout_kernels();

}  // namespace wcg
