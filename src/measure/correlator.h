#pragma once

#include <vector>

#include "lattice/backend.h"

namespace wcg {

/// A number for each time slice, counted from the source's.
using Correlator = std::vector<double>;
using ComplexCorrelator = std::vector<Complex>;

/// In units of 2 pi / L.
using Momentum = std::array<int, 3>;

/// exp(i p_i) for each direction.
std::array<Complex, 3> phases_of_one_step(const Momentum& momentum, const Extents& lattice);

/// What contractions leave at each site: four complex numbers for each of `count`.
constexpr FieldType density_type(int count, Precision precision = Precision::double_) {
  return {Kind::vector, 4, 1, 1, count, Subset::whole, {precision}};
}

/// For each number of a field from make_output(), its sums over the time slices with the weight
/// exp(-i p (x - origin)). They have the same bits on any number of threads.
std::vector<ComplexCorrelator> sum_over_slices(const Field& density, const Coordinates& origin,
                                               const Momentum& momentum = {});

Correlator real_part(const ComplexCorrelator& correlator);

}  // namespace wcg
