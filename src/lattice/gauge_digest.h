#pragma once

#include <cstdint>

#include "lattice/gauge_field.h"

// Digests of the links, which are the same on every grid and for any number of threads.

namespace wcg {

/// Of every bit.
std::uint64_t exact_digest(const GaugeField& gauge);

/// Of the first two rows in single precision, which is what every file format keeps. So a field has
/// one such digest, however it was saved.
std::uint64_t portable_digest(const GaugeField& gauge);

/// A seed for random numbers that are to differ from field to field. It is below 2^63.
std::uint64_t seed_for_field(std::uint64_t seed, const GaugeField& gauge);

}  // namespace wcg
