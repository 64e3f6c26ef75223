#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/flags.h"
#include "cli/result_files.h"

namespace wcg::cli {
namespace {

Json mass_fit_json(const HadronMass& hadron) {
  Json json{{"model", name(hadron.model.decay)},
            {"range", {hadron.range.first, hadron.range.last}},
            {"amplitude", hadron.fit.amplitude},
            {"chi2", hadron.fit.chi2},
            {"dof", hadron.degrees_of_freedom()},
            {"describes_data", hadron.describes_data ? Json(*hadron.describes_data) : Json()}};
  json["correlated"] = hadron.is_correlated();
  if (hadron.quality) json["quality"] = *hadron.quality;
  if (hadron.model.has_excited_state) {
    put_estimate(json, "excited_mass", hadron.second_mass);
    json["excited_amplitude"] =
        std::isnan(hadron.second_mass.value) ? Json() : Json(hadron.fit.partner_amplitude);
  }
  if (hadron.model.has_reflection()) json["reflection_amplitude"] = hadron.fit.partner_amplitude;
  if (hadron.model.has_partner()) {
    json["partner_mass"] = hadron.fit.partner_mass;
    json["partner_amplitude"] = hadron.fit.partner_amplitude;
  }
  return json;
}

Json file_hadrons_json(const FileHadrons& result) {
  const Hadrons& hadrons = result.hadrons;
  Json json{{"file", result.file},
            {"gauge", result.gauge},
            {"reused", result.reused},
            {"converged", hadrons.converged()},
            {"iterations", hadrons.iterations},
            {"true_residual", hadrons.true_residual},
            {"inexact_slices", hadrons.inexact_slices}};
  if (!hadrons.converged()) json["reason"] = with_flags(hadrons.failure);
  for (const auto& [channel, values] : hadrons.correlators) json[name(channel)] = values;
  return json;
}

}  // namespace

Json job_json(const CorrelatorJob& job) {
  const HadronSetup& setup = job.setup;
  Names sources;
  for (const Source& source : setup.sources) sources.push_back(to_string(source));
  Json json{{"source", join(sources, " ")},
            {"smearing",
             {{"source", setup.source_steps}, {"sink", setup.sink_steps}, {"alpha", setup.alpha}}},
            {"fix_gauge", name(setup.gauge.condition)},
            {"measure_precision", name(setup.precision)},
            {"tol", job.goal.tolerance},
            {"states", job.analysis.states},
            {"correlated", job.analysis.correlated}};
  if (setup.smears_with_momentum()) json["smearing"]["momentum"] = setup.smearing_momentum;
  if (!setup.spatial_links.is_none()) json["smear_spatial_links"] = to_string(setup.spatial_links);
  if (setup.gauge.condition != GaugeCondition::none) json["gauge_tol"] = setup.gauge.tolerance;
  if (setup.sources[0].is_noise() || job.files[0] == "random") json["seed"] = setup.seed;
  if (const auto& range = job.analysis.range) json["fit"] = {range->first, range->last};
  if (job.analysis.bin_size) json["bin"] = *job.analysis.bin_size;
  return json;
}

Json correlators_json(const PairResults& quark) {
  const HadronAnalysis& analysis = quark.analysis;
  Json json = action_json(quark.action);
  json["averaged"] = quark.averaged;
  json["autocorrelation_time"] = analysis.autocorrelation_time;
  for (const auto& [channel, mean] : analysis.correlators) put_estimates(json, name(channel), mean);
  for (const auto& [channel, ratio] : analysis.quark_masses)
    put_estimates(json, quark_mass_name(channel), ratio.by_time);
  for (const auto& [channel, hadron] : analysis.masses) {
    put_estimates(json["effective_masses"], name(channel), hadron.effective);
    put_estimate(json["masses"], name(channel), hadron.mass);
    json["fits"][name(channel)] = mass_fit_json(hadron);
  }
  for (const auto& [channel, ratio] : analysis.quark_masses)
    put_estimate(json["masses"], quark_mass_name(channel), ratio.mass);
  for (const auto& [channel, constant] : analysis.decay_constants)
    put_estimate(json["decay_constants"], name(channel), constant);
  for (const FileHadrons& result : quark.files) json["files"].push_back(file_hadrons_json(result));
  return json;
}

Json mesons_json(const std::vector<PairResults>& pairs) {
  Json list = Json::array();
  for (const PairResults& results : pairs) {
    for (const MesonAnalysis& meson : results.mesons) {
      Json& json =
          list.emplace_back(Json{{"quarks", {results.pair.quark, results.pair.antiquark}},
                                 {"channel", meson.label.channel},
                                 {"momentum", meson.label.momentum},
                                 {"sink", meson.label.smeared_sink ? "smeared" : "local"}});
      put_estimates(json, "real", meson.real);
      put_estimates(json, "imag", meson.imag);
      put_estimate(json, "energy", meson.energy.mass);
      put_estimates(json, "effective_energy", meson.energy.effective);
      json["fit"] = mass_fit_json(meson.energy);
    }
  }
  return list;
}

}  // namespace wcg::cli
