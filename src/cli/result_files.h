#pragma once

#include "analysis/mass_fit.h"
#include "analysis/statistics.h"
#include "cli/outputs.h"
#include "cli/plot/plot.h"

// Where the commands that measure ensembles put their results, and in what form.
namespace wcg::cli {

class ResultFiles {
 public:
  /// --output, --plot, --store and --no-store. The usual store is named after the command.
  void declare(Options& options, const std::string& command, const std::string& plot_help);
  std::vector<Output> outputs() const;
  /// Empty for none.
  std::string store_folder() const;
  /// Each form is made only if it was asked for.
  ExitStatus write(const Report& report, const std::function<std::string()>& csv,
                   const std::function<Plot()>& plot) const;

 private:
  std::string command_;
  std::string output_;
  std::string plot_;
  std::string store_;
  bool no_store_ = false;
};

/// Reads the T1:T2 of --fit.
FitRange parse_fit_range(const std::string& text);

/// The keys `key` and `key_error`.
void put_estimate(Json& json, const std::string& key, const Estimate& estimate);
void put_estimates(Json& json, const std::string& key, const std::vector<Estimate>& estimates);

/// Each is empty for what is not a finite number, or is null.
std::string csv_number(double value);
std::string csv_cell(const Json& value);
std::string csv_file_name(std::string text);

}  // namespace wcg::cli
