#pragma once

#include <string>
#include <vector>

#include "cli/plot.h"
#include "cli/report.h"
#include "measure/ensemble.h"
#include "update/flow_summary.h"

namespace wcg::cli {

/// The flows of one or more configurations.
struct FlowResults {
  std::vector<double> times;
  std::vector<EnsembleMember> members;
  std::vector<std::vector<update::FlowObservables>> flows;
  bool open = false;
  update::FlowSummary summary{};
};

update::FlowSummary summarize_in_chain_order(const FlowResults& results, BinSize bin_size);

void report_flow(Report& report, const FlowResults& results);
Plot flow_plot(const FlowResults& results);

}  // namespace wcg::cli
