#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/result_files.h"

namespace wcg::cli {
namespace {

// The columns after `error`, by their keys in the JSON of the quark and of the job.
const Names csv_parameters{"lattice",
                           "csw",
                           "csw_t",
                           "mu",
                           "overlap_rho",
                           "m5",
                           "ls",
                           "b",
                           "c",
                           "naik_epsilon",
                           "anisotropy",
                           "nu",
                           "theta",
                           "boundary",
                           "smear_links",
                           "source",
                           "smearing_source",
                           "smearing_sink",
                           "smearing_alpha",
                           "smearing_momentum",
                           "smear_spatial_links",
                           "fix_gauge",
                           "gauge_tol",
                           "seed",
                           "measure_precision",
                           "tol",
                           "fit",
                           "states",
                           "correlated",
                           "bin"};
// Then, for a listed meson, those of the antiquark.
const Names antiquark_parameters{"kappa", "mass", "mu", "naik_epsilon", "theta"};

std::string cells_of(const Json& json, const Names& keys) {
  std::string cells;
  for (const std::string& key : keys) cells += ',' + csv_cell(json.value(key, Json()));
  return cells;
}

class CsvRows {
 public:
  CsvRows(const CorrelatorJob& job, const PairResults& results, const Extents& lattice)
      : results_(results) {
    Json json = job_json(job);
    json["lattice"] = lattice;
    const Json smearing = json["smearing"];
    for (const auto& item : smearing.items()) json["smearing_" + item.key()] = item.value();
    json.update(action_json(results.action));
    start_ = name(results.action.kind) + cells_of(json, {"kappa", "mass"});
    parameters_ = cells_of(json, csv_parameters);
  }

  std::string text() && {
    end_ = parameters_ + std::string(antiquark_parameters.size() + 2, ',');
    add_usual_hadrons();
    for (std::size_t n = 0; n < results_.mesons.size(); ++n) add_meson(n);
    return std::move(rows_);
  }

 private:
  void add(const std::string& file, const std::string& quantity, const std::string& t,
           const Estimate& estimate) {
    rows_ += fmt::format("{},{},{},{},{},{}{}\n", start_, file, quantity, t,
                         csv_number(estimate.value), csv_number(estimate.error), end_);
  }
  void add(const std::string& quantity, const Estimate& estimate) {
    add("", quantity, "", estimate);
  }
  void add(const std::string& quantity, const std::vector<Estimate>& series) {
    for (std::size_t t = 0; t < series.size(); ++t) add("", quantity, std::to_string(t), series[t]);
  }
  void add(const FileHadrons& result, const std::string& quantity, const Correlator& values) {
    for (std::size_t t = 0; t < values.size(); ++t)
      add(csv_file_name(result.file), quantity, std::to_string(t), {values[t], std::nan("")});
  }

  void add_usual_hadrons() {
    const HadronAnalysis& analysis = results_.analysis;
    for (const auto& [channel, mean] : analysis.correlators) add(name(channel), mean);
    for (const auto& [channel, hadron] : analysis.masses) {
      add(name(channel) + "_effective_mass", hadron.effective);
      add(name(channel) + "_mass", hadron.mass);
      if (hadron.model.has_excited_state) add(name(channel) + "_excited_mass", hadron.second_mass);
    }
    for (const auto& [channel, ratio] : analysis.quark_masses) {
      add(quark_mass_name(channel), ratio.by_time);
      add(quark_mass_name(channel) + "_mass", ratio.mass);
    }
    for (const auto& [channel, constant] : analysis.decay_constants)
      add(name(channel) + "_decay_constant", constant);
    for (const FileHadrons& result : results_.files) {
      if (!result.hadrons.converged()) continue;
      for (const auto& [channel, values] : result.hadrons.correlators)
        add(result, name(channel), values);
    }
  }

  void add_meson(std::size_t n) {
    const MesonAnalysis& meson = results_.mesons[n];
    const std::string& channel = meson.label.channel;
    end_ = fmt::format(
        "{}{},{},{}", parameters_, cells_of(action_json(results_.antiquark), antiquark_parameters),
        csv_cell(meson.label.momentum), meson.label.smeared_sink ? "smeared" : "local");
    add(channel + "_real", meson.real);
    add(channel + "_imag", meson.imag);
    add(channel + "_energy", meson.energy.mass);
    for (const FileHadrons& result : results_.files) {
      if (!result.hadrons.converged()) continue;
      add(result, channel + "_real", result.hadrons.mesons[n][0]);
      add(result, channel + "_imag", result.hadrons.mesons[n][1]);
    }
  }

  const PairResults& results_;
  std::string start_;
  std::string parameters_;
  std::string end_;
  std::string rows_;
};

}  // namespace

std::string correlators_csv(const CorrelatorJob& job, const std::vector<PairResults>& pairs,
                            const Extents& lattice) {
  std::string csv =
      fmt::format("action,kappa,mass,file,quantity,t,value,error,{},antiquark_{},momentum,sink\n",
                  join(csv_parameters, ","), join(antiquark_parameters, ",antiquark_"));
  for (const PairResults& results : pairs) csv += CsvRows(job, results, lattice).text();
  return csv;
}

}  // namespace wcg::cli
