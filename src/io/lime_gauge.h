#pragma once

#include "io/gauge_file.h"
#include "io/gauge_header.h"

// Gauge fields in LIME files. ILDG and SciDAC differ only in the records that describe the links,
// and most files have some of both.
namespace wcg::io {

/// The options' lattice is used only if the file does not state its size.
GaugeHeader read_lime_gauge_header(const InputFile& file, const ReadOptions& options);

/// Writes the SciDAC records, and for ILDG its own as well.
void write_lime_gauge(AtomicFile& file, const LinkLayout& layout, const GaugeField& field,
                      const std::string& action);

}  // namespace wcg::io
