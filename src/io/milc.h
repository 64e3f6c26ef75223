#pragma once

#include "io/gauge_header.h"

// MILC's version 5 format: a binary header, then 32-bit links, all in the writer's byte order.
namespace wcg::io {

bool is_milc(const InputFile& file);
/// Two other files of MILC's, which cannot be read but can be named.
bool is_old_milc(const InputFile& file);
bool is_milc_propagator(const InputFile& file);

GaugeHeader read_milc_header(const InputFile& file);
void write_milc(AtomicFile& file, const LinkLayout& layout, const GaugeField& field);

}  // namespace wcg::io
