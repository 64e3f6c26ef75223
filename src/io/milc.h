#pragma once

#include "io/gauge_header.h"

// MILC's version 5 format: a binary header, then 32-bit links, all in the writer's byte order.
namespace wcg::io {

bool is_milc(const InputFile& file);
GaugeHeader read_milc_header(const InputFile& file);
void write_milc(AtomicFile& file, const LinkLayout& layout, const GaugeField& field);

}  // namespace wcg::io
