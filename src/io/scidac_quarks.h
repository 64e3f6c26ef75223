#pragma once

#include "core/atomic_file.h"
#include "io/input_file.h"
#include "io/quark_file.h"

// Quark vectors in SciDAC files, with the records of the USQCD propagator formats.
namespace wcg::io {

/// Of the <wilsoncg> element. Files of a later version are refused.
inline constexpr int quark_file_version = 1;

QuarkField read_scidac_quarks(const InputFile& file, const Geometry& geometry, int spins,
                              bool ignore_checksum);

/// With `sources`, each vector of `field` is written after its source.
void write_scidac_quarks(AtomicFile& file, const QuarkField& field, const QuarkField* sources,
                         const Metadata& metadata);

}  // namespace wcg::io
