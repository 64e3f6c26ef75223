#pragma once

#include "lattice/backend.h"

namespace wcg {

/// One step from links to smeared links, and the chain rule that takes a force back through it.
///
/// The derivative of S by links in SU(3) is as gauge/moving_links.h defines it. That by any others,
/// V, is the matrix G at each link with which V -> V + dV changes S by Re tr(G^dagger dV).
class LinkMap {
 public:
  virtual ~LinkMap() = default;

  /// `to` has 18 reals.
  virtual void forward(const Field& from, Field& to) const = 0;
  /// Adds to `by_from` the derivative of what has the derivative `by_to` by the image of `from`.
  virtual void pull_back(const Field& from, const Field& by_to, Field& by_from) const = 0;
  virtual bool ends_in_su3() const { return false; }
};

}  // namespace wcg
