#pragma once

#include "io/npy.h"
#include "io/quark_file.h"

// Quarks as a NumPy array with the axes t, z, y, x and then either spin and colour, or those of a
// propagator: spin, spin, colour, colour, each with the sink first. Several get an axis in front.

namespace wcg::io {

QuarkField read_npy_quarks(const InputFile& file, const Geometry& geometry, int spins);
NpyLayout npy_layout(const InputFile& file, const Geometry& geometry, int spins);
void write_npy_quarks(AtomicFile& file, const QuarkField& field, NpyLayout layout);

}  // namespace wcg::io
