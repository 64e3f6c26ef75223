#pragma once

#include "lattice/backend.h"

namespace wcg::gpu {

/// Device memory for the links and the clover term of an operator.
double operator_bytes(const Geometry& geometry, const Action& action, const Storage& storage);

/// What building that operator takes on top, for a moment.
double building_bytes(const Geometry& geometry, const Action& action, Precision precision);

double field_bytes(const Geometry& geometry, const FieldShape& shape);

}  // namespace wcg::gpu
