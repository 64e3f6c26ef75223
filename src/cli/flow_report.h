#pragma once

#include <string>
#include <vector>

#include "analysis/flow_summary.h"
#include "analysis/members.h"
#include "cli/plot/plot.h"
#include "cli/report.h"

namespace wcg::cli {

/// The flows of one or more configurations.
struct FlowResults {
  std::vector<double> times;
  std::vector<EnsembleMember> members;
  std::vector<std::vector<FlowObservables>> flows;
  bool open = false;
  FlowSummary summary{};
};

FlowSummary summarize_in_chain_order(const FlowResults& results, BinSize bin_size);

void report_flow(Report& report, const FlowResults& results);
Plot flow_plot(const FlowResults& results, GaugeAction action);

}  // namespace wcg::cli
