#pragma once

#include <string>
#include <vector>

#include "cli/plot.h"
#include "cli/report.h"
#include "update/flow_summary.h"

namespace wcg::cli {

/// The flows of one or more configurations.
struct FlowResults {
  std::vector<double> times;
  std::vector<std::string> files;
  std::vector<std::vector<update::FlowObservables>> flows;
};

void report_flow(Report& report, const FlowResults& results);
Plot flow_plot(const FlowResults& results);

}  // namespace wcg::cli
