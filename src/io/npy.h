#pragma once

#include "core/atomic_file.h"
#include "io/input_file.h"
#include "lattice/quark_field.h"

// Quark vectors as a NumPy array with the axes t, z, y, x, spin, colour. Several vectors get one
// more axis in front.
namespace wcg::io {

bool is_npy(const InputFile& file);
QuarkField read_npy(const InputFile& file, const Geometry& geometry, int spins);
void write_npy(AtomicFile& file, const QuarkField& field);

}  // namespace wcg::io
