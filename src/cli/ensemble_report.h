#pragma once

#include "analysis/members.h"
#include "analysis/statistics.h"
#include "cli/options.h"
#include "cli/report.h"
#include "lattice/geometry.h"

// What the commands that average over gauge files share.

namespace wcg::cli {

struct SkippedFile {
  std::string file;
  std::string reason;
};

void declare_bin_option(Options& options, BinSize& bin_size);

/// Each throws an InputError unless a field is like its ensemble.
void require_same_lattice(const Extents& of_field, const Extents& of_ensemble);
void require_same_boundary(bool field_is_open, bool ensemble_is_open);

/// The keys `skipped` and `outliers`, with a warning for each field of another ensemble.
void report_members(Report& report, const std::vector<EnsembleMember>& members,
                    const std::vector<SkippedFile>& skipped);

/// Warns if that many files, with that autocorrelation time, give no errors or poor ones.
void warn_of_few_files(std::size_t files, double autocorrelation_time, BinSize bin_size);

/// For the row that counts the files; empty if they look independent.
std::string autocorrelation_text(double autocorrelation_time);

}  // namespace wcg::cli
