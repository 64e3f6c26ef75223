#pragma once

#include "analysis/static_potential.h"
#include "cli/plot/plot.h"
#include "cli/report.h"

// The forms that the results of `wilsoncg potential` take.
namespace wcg::cli {

struct FileLoops {
  std::string file;
  /// Whether an earlier run measured it.
  bool reused;
  WilsonLoops temporal;
  /// Empty unless they were asked for.
  WilsonLoops spatial;
};

struct PotentialResults {
  std::vector<FileLoops> files;
  std::vector<std::vector<Estimate>> temporal;
  std::vector<std::vector<Estimate>> spatial;
  StaticPotential potential;

  /// Of the files, taken in that order.
  void analyse(const std::vector<std::size_t>& order, const FitRange& times, BinSize bin_size);
};

void report_potential(Report& report, const PotentialResults& results);
/// One number a row, with the parameters that `json` holds.
std::string potential_csv(const PotentialResults& results, const Json& json);
Plot potential_plot(const std::string& title, const PotentialResults& results);

}  // namespace wcg::cli
