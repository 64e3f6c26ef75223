#pragma once

#include <vector>

#include "cli/plot/plot.h"
#include "cli/report.h"
#include "spin/simulation.h"

namespace wcg::cli {

/// A row for each temperature.
void report_thermodynamics(Report& report, const std::vector<spin::Thermodynamics>& results);

/// Each observable against the temperature, with Onsager's curves for the Ising model.
Plot spin_plot(const spin::Board& board, const std::vector<spin::Thermodynamics>& results);

}  // namespace wcg::cli
