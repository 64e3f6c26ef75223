#pragma once

#include "lattice/kernel.h"

namespace wcg {

/// Fills a vector on one parity with Gaussian numbers whose mean squared modulus is 1. The two
/// parities get independent numbers from one stream.
void fill_with_noise(Field& vector, const RandomStream& stream);

const Kernel& noise_kernel();

}  // namespace wcg
