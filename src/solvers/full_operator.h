#pragma once

#include "lattice/backend.h"
#include "lattice/quark_field.h"

namespace wcg {

/// b - M x on the whole lattice. `dirac` must belong to the host's back end.
QuarkField residual_of(Dirac& dirac, const QuarkField& b, const QuarkField& x);

/// M x or M^dagger x on the whole lattice, on any back end and in any precision.
QuarkField apply_dirac(Backend& backend, const DiracData& data, const Storage& storage,
                       const QuarkField& x, bool adjoint = false);

}  // namespace wcg
