#pragma once

#include "lattice/backend.h"
#include "lattice/link_smearing.h"

namespace wcg {

/// Smears links that came from copy_on(), in place. The zero links of an open boundary stay zero.
void smear_links(Field& links, const LinkSmearing& smearing);

/// to <- from, with each spatial link times the number of its direction.
void weigh_links(const Field& from, const std::array<Complex, 3>& weights, Field& to);

Kernels smearing_kernels();

}  // namespace wcg
