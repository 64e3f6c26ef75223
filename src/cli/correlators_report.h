#pragma once

#include "cli/correlators_ensemble.h"
#include "cli/plot/plot.h"

// The forms that the results of `wilsoncg correlators` take.
namespace wcg::cli {

void add_correlator_tables(Report& report, const QuarkResults& quark);

/// Names the fits that do not describe their data.
void warn_of_poor_fits(const QuarkResults& quark);

Json correlators_json(const QuarkResults& quark);

/// One number a row: action,kappa,mass,file,quantity,t,value,error.
std::string correlators_csv(const std::vector<QuarkResults>& quarks);

/// For each quark, the correlators and the effective masses with their fits.
Plot correlators_plot(const std::string& title, const std::vector<QuarkResults>& quarks);

}  // namespace wcg::cli
