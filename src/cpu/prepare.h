#pragma once

#include <vector>

#include "lattice/dirac_data.h"

namespace wcg::cpu {

/// Builds what `action` needs beside the links. Throws an InputError if the action is invalid.
DiracData prepare(std::shared_ptr<const GaugeField> gauge, const Action& action);

/// The same for several actions, which share all that they can.
std::vector<DiracData> prepare_each(std::shared_ptr<const GaugeField> gauge,
                                    const std::vector<Action>& actions);

/// The host memory that a prepared operator takes, the gauge field included.
double prepared_bytes(const Geometry& geometry, const Action& action);

}  // namespace wcg::cpu
