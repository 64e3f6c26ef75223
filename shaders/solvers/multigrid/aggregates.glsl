// The aggregates of a rank's sites and the basis of vectors on them, as in
// src/solvers/multigrid/basis.h.

#include "gpu/any_lattice.glsl"

// The first site of an aggregate, and the aggregate of a site. A ghost gets that of an own site.
ivec4 first_site(ivec4 aggregate, ivec4 sites) { return aggregate * sites / AGGREGATES; }
ivec4 aggregate_of(ivec4 x, ivec4 sites) { return (min(x + 1, sites) * AGGREGATES - 1) / sites; }

// A class of aggregates: those with a remainder along a direction, or for direction 4 a parity.
uniform real class_direction;
uniform real class_period;
uniform real class_remainder;

bool is_in_class(ivec4 aggregate) {
  int mu = int(class_direction);
  int place = mu < 4 ? aggregate[mu] : parity_at(aggregate);
  return remainder(place + int(class_period), int(class_period)) == int(class_remainder);
}
