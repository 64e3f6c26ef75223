#pragma once

#include "io/gauge_header.h"

// The NERSC archive format: lines of KEY = VALUE between BEGIN_HEADER and END_HEADER, then links.
namespace wcg::io {

bool is_nersc(const InputFile& file);
GaugeHeader read_nersc_header(const InputFile& file);
void write_nersc(AtomicFile& file, const LinkLayout& layout, const GaugeField& field,
                 const std::string& action);

}  // namespace wcg::io
