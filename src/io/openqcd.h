#pragma once

#include "io/gauge_header.h"

// openQCD's export format and DDalphaAMG's look-alike: extents, plaquette and 64-bit links, all
// little-endian. Neither has a magic number, and only the plaquette tells one from the other.
namespace wcg::io {

/// Whether the file starts with four numbers that could be extents.
bool is_openqcd(const InputFile& file);
GaugeHeader read_openqcd_header(const InputFile& file);

/// The same header as DDalphaAMG means it.
GaugeHeader as_ddalphaamg(GaugeHeader openqcd);

/// Writes either format, as the layout says.
void write_openqcd(AtomicFile& file, const LinkLayout& layout, const GaugeField& field);

}  // namespace wcg::io
