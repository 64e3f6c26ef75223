#pragma once

#include "core/names.h"
#include "lattice/gauge_field.h"

namespace wcg::io {

/// Far above the rounding of any stored field, and far below the defect of smeared links.
inline constexpr double unitarity_limit = 1e-4;

/// The two kinds of time boundary at which the links of a sound field are not unitary.
enum class GaugeBoundary {
  periodic,
  /// The time links that leave the last slice are zero.
  open,
  /// The spatial links at t = 0 are fixed diagonal matrices that carry an improvement factor.
  schroedinger
};

inline Names names_of(GaugeBoundary /*tag*/) { return {"periodic", "open", "schroedinger"}; }

/// Throws an InputError that locates the worst link, unless every link is finite and, apart from
/// those of such a boundary, unitary. `defect` is unitarity_defect(field).
GaugeBoundary check_links(const GaugeField& field, double defect);

/// For a field that is to be changed and saved. Throws an InputError for a Schroedinger boundary:
/// nothing holds it fixed, and check_links() would refuse the result.
void require_no_fixed_boundary(const GaugeField& field);

}  // namespace wcg::io
