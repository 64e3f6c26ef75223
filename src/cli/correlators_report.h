#pragma once

#include "cli/correlators_ensemble.h"
#include "cli/plot/plot.h"

// The forms that the results of `wilsoncg correlators` take.
namespace wcg::cli {

void add_correlator_tables(Report& report, const PairResults& quark);
/// The energies of the listed mesons, if there are any.
void add_meson_table(Report& report, const std::vector<PairResults>& pairs);

/// Names the fits that do not describe their data, or that are not of the kind asked for.
void warn_of_poor_fits(const PairResults& quark, const AnalysisOptions& options);

/// All that changes a result, but for the quarks.
Json job_json(const CorrelatorJob& job);
Json correlators_json(const PairResults& quark);
Json mesons_json(const std::vector<PairResults>& pairs);

/// One number a row, with every parameter beside it.
std::string correlators_csv(const CorrelatorJob& job, const std::vector<PairResults>& pairs,
                            const Extents& lattice);

/// For each quark, the correlators and the effective masses with their fits. Then the dispersion
/// relation of the pions, if they were measured at several momenta.
Plot correlators_plot(const std::string& title, const std::vector<PairResults>& pairs,
                      const Extents& lattice);

}  // namespace wcg::cli
