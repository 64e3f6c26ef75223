#pragma once

#include "io/gauge_header.h"
#include "io/npy.h"

// A gauge field as a NumPy array with the axes t, z, y, x, direction, row, column.

namespace wcg::io {

/// Whether it has seven axes and ends in 3x3 matrices, as links do in any order of their axes.
bool looks_like_links(const NpyShape& shape);

GaugeHeader read_npy_gauge_header(const InputFile& file);
void read_npy_links(const InputFile& file, GaugeField& field);
void write_npy_gauge(AtomicFile& file, const LinkLayout& layout, const GaugeField& field);

}  // namespace wcg::io
