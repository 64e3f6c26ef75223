#include "cli/ensemble_report.h"

#include "cli/flags.h"
#include "core/log.h"

namespace wcg::cli {

void declare_bin_option(Options& options, BinSize& bin_size) {
  options.integer("--bin", bin_size, 1,
                  "Files in each jackknife bin (default: measure their autocorrelation)");
}

void require_same_lattice(const Extents& of_field, const Extents& of_ensemble) {
  if (of_field == of_ensemble) return;
  throw InputError("its lattice is {}, but the ensemble's is {}", to_string(of_field),
                   to_string(of_ensemble));
}

void require_same_boundary(bool field_is_open, bool ensemble_is_open) {
  if (field_is_open == ensemble_is_open) return;
  const auto kind = [](bool open) { return open ? "open" : "periodic"; };
  throw InputError("its time boundary is {}, but the ensemble's is {}", kind(field_is_open),
                   kind(ensemble_is_open));
}

void report_members(Report& report, const std::vector<EnsembleMember>& members,
                    const std::vector<SkippedFile>& skipped) {
  Json& json = report.json();
  json["skipped"] = Json::array();
  for (const SkippedFile& each : skipped) {
    report.row("skipped", "{}", each.file);
    json["skipped"].push_back({{"file", each.file}, {"reason", with_flags(each.reason)}});
  }
  json["outliers"] = Json::array();
  for (const EnsembleMember& outlier : outliers_among(members)) {
    log::warning(
        "{} seems to belong to another ensemble, or not to be thermalized: its plaquette is "
        "{:.6f}, "
        "and the median is {:.6f}. It is in the averages",
        outlier.file, outlier.plaquette, median_plaquette(members));
    report.row("outlier", "{}", outlier.file);
    json["outliers"].push_back({{"file", outlier.file}, {"plaquette", outlier.plaquette}});
  }
}

void warn_of_few_files(std::size_t files, double autocorrelation_time, BinSize bin_size) {
  if (files > 1 && bin_size > files / 2) {
    log::warning("--bin {} leaves fewer than two bins of the {} files, so there are no errors",
                 *bin_size, files);
  }
  if (autocorrelation_time > 0.5 && static_cast<double>(files) < 20 * autocorrelation_time) {
    log::warning(
        "the {} files span fewer than 20 autocorrelation times of {:.1f}, so the errors may be too "
        "small",
        files, autocorrelation_time);
  }
}

std::string autocorrelation_text(double autocorrelation_time) {
  if (autocorrelation_time <= 0.5) return "";
  return fmt::format(", with an autocorrelation time of {:.1f} files", autocorrelation_time);
}

}  // namespace wcg::cli
