#pragma once

#include <vector>

#include "lattice/link.h"

namespace wcg {

using Columns = std::vector<std::vector<Complex>>;

struct DenseSpectrum {
  /// In rising order.
  std::vector<double> values;
  Columns vectors;
};

/// Of a small Hermitian matrix, whose columns need reach only down to the diagonal.
DenseSpectrum diagonalise(const Columns& matrix);

}  // namespace wcg
