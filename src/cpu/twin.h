#pragma once

#include "lattice/dirac_data.h"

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
using Hopping = void(const DiracData& data, const Rows& rows, const Complex* neighbours,
                     Complex* out);

/// Multiplies the vectors of `rows`, in place, by A or its inverse.
using Diagonal = void(const DiracData& data, const Rows& rows, Complex* vectors);

/// An operator M = A + B in double precision, written from its formula and not from its shader.
struct Twin {
  Hopping* hopping;
  Diagonal* diagonal;
  Diagonal* inverse_diagonal;
};

Twin twin_of(ActionKind kind);

Hopping wilson_hopping, staggered_hopping, hisq_hopping;
Diagonal unit_diagonal, mass_diagonal, inverse_mass_diagonal;
Diagonal clover_diagonal, inverse_clover_diagonal, twisted_diagonal, inverse_twisted_diagonal;

/// The sign of a quark that comes to `site` from `steps` away along `mu`.
inline double boundary_sign(const DiracData& data, const Site& site, int mu, int steps) {
  return data.geometry().crosses_time_boundary(site, mu, steps) ? data.action.boundary_sign() : 1;
}

}  // namespace wcg::cpu
