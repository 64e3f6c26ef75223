#pragma once

#include <algorithm>

#include "lattice/dirac.h"
#include "lattice/eigen_views.h"
#include "lattice/host_field.h"

namespace wcg::cpu {

/// Consecutive sites of one parity, and whether M or its adjoint acts on them.
struct Rows {
  Parity parity;
  bool adjoint;
  Index begin;
  Index end;
};

/// Writes the hopping term, without its factor, for `rows` to `out`. `neighbours` is one source on
/// the whole of the other parity.
using Hopping = void(const DiracTerms& terms, const Rows& rows, const Complex* neighbours,
                     Complex* out);

/// Multiplies the vectors of `rows`, in place, by A or its inverse.
using Diagonal = void(const DiracTerms& terms, const Rows& rows, Complex* vectors);

/// An operator M = A + B in double precision, written from its formula and not from its shader.
struct ReferenceOperator {
  Hopping* hopping;
  Diagonal* diagonal;
  Diagonal* inverse_diagonal;
};

ReferenceOperator reference_operator(ActionKind kind);

Hopping wilson_hopping, staggered_hopping, hisq_hopping;
Diagonal unit_diagonal, mass_diagonal, inverse_mass_diagonal;
Diagonal clover_diagonal, inverse_clover_diagonal, twisted_diagonal, inverse_twisted_diagonal;

/// Direction fastest, then the site's index.
template <typename StoredLink = Link>
const StoredLink* links_of(const Field* links) {
  return static_cast<const HostField*>(links)->values<StoredLink>().data();
}

/// One of those links, in whichever precision they are kept.
inline ColourMatrix link_at(const Field* links, const Site& site, int mu) {
  const Index place = dimensions * site.index + mu;
  if (links->type().precision() == Precision::double_) return matrix(links_of(links)[place]);
  Link link;
  std::ranges::copy(links_of<SingleLink>(links)[place], link.begin());
  return matrix(link);
}

/// The sign of a quark that comes to `site` from `steps` away along `mu`.
inline double boundary_sign(const DiracTerms& terms, const Site& site, int mu, int steps) {
  return terms.geometry().crosses_time_boundary(site, mu, steps) ? terms.action.boundary_sign() : 1;
}

}  // namespace wcg::cpu
