#pragma once

#include "analysis/hadron_analysis.h"

namespace wcg {

/// Throws an InputError unless such correlators hold the amplitude of a local operator.
void require_decay_constants(const HadronSetup& setup, const Action& action);

/// Bare and in lattice units, from the fits of `analysis`: the pion's, and the rho's where the
/// correlators hold it. docs/fits.md has the formulas.
std::map<Channel, Estimate> decay_constants(const std::vector<HadronCorrelators>& ensemble,
                                            const HadronAnalysis& analysis, const Action& action,
                                            const HadronSetup& setup,
                                            const AnalysisOptions& options);

}  // namespace wcg
