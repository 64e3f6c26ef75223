#include <cmath>

#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/flags.h"

namespace wcg::cli {
namespace {

void put_estimate(Json& json, const std::string& key, const Estimate& estimate) {
  json[key] = estimate.value;
  json[key + "_error"] = estimate.error;
}

void put_estimates(Json& json, const std::string& key, const std::vector<Estimate>& estimates) {
  for (const Estimate& estimate : estimates) {
    json[key].push_back(estimate.value);
    json[key + "_error"].push_back(estimate.error);
  }
}

Json mass_fit_json(const HadronMass& hadron) {
  Json json{{"model", name(hadron.model.decay)},
            {"range", {hadron.range.first, hadron.range.last}},
            {"amplitude", hadron.fit.amplitude},
            {"chi2", hadron.fit.chi2},
            {"dof", hadron.degrees_of_freedom()},
            {"describes_data", hadron.describes_data ? Json(*hadron.describes_data) : Json()}};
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

std::string csv_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "";
}

std::string csv_file_name(std::string text) {
  // A spreadsheet would take such a name for a formula or a number. This is the same file.
  if (text.find_first_of("=+-@ \t\r\n") == 0) text.insert(0, "./");
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted;
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return '"' + quoted + '"';
}

std::string csv_rows(const QuarkResults& quark) {
  const Json action = action_json(quark.action);
  const std::string start =
      fmt::format("{},{},{}", name(quark.action.kind),
                  action.contains("kappa") ? action["kappa"].dump() : "", action["mass"].dump());
  std::string rows;
  const auto add_mass = [&](const std::string& quantity, const Estimate& mass) {
    rows += fmt::format("{},,{}_mass,,{},{}\n", start, quantity, csv_number(mass.value),
                        csv_number(mass.error));
  };
  const auto add_series = [&](const std::string& quantity, const std::vector<Estimate>& series) {
    for (std::size_t t = 0; t < series.size(); ++t) {
      rows += fmt::format("{},,{},{},{},{}\n", start, quantity, t, csv_number(series[t].value),
                          csv_number(series[t].error));
    }
  };

  const HadronAnalysis& analysis = quark.analysis;
  for (const auto& [channel, mean] : analysis.correlators) add_series(name(channel), mean);
  for (const auto& [channel, hadron] : analysis.masses) {
    add_series(name(channel) + "_effective_mass", hadron.effective);
    add_mass(name(channel), hadron.mass);
  }
  if (analysis.pcac) {
    add_series("pcac", analysis.pcac->by_time);
    add_mass("pcac", analysis.pcac->mass);
  }
  for (const FileHadrons& result : quark.files) {
    if (!result.hadrons.converged()) continue;
    for (const auto& [channel, values] : result.hadrons.correlators) {
      for (std::size_t t = 0; t < values.size(); ++t) {
        rows += fmt::format("{},{},{},{},{},\n", start, csv_file_name(result.file), name(channel),
                            t, csv_number(values[t]));
      }
    }
  }
  return rows;
}

}  // namespace

Json correlators_json(const QuarkResults& quark) {
  const HadronAnalysis& analysis = quark.analysis;
  Json json = action_json(quark.action);
  json["averaged"] = quark.averaged;
  json["autocorrelation_time"] = analysis.autocorrelation_time;
  for (const auto& [channel, mean] : analysis.correlators) put_estimates(json, name(channel), mean);
  if (analysis.pcac) put_estimates(json, "pcac", analysis.pcac->by_time);
  for (const auto& [channel, hadron] : analysis.masses) {
    put_estimates(json["effective_masses"], name(channel), hadron.effective);
    put_estimate(json["masses"], name(channel), hadron.mass);
    json["fits"][name(channel)] = mass_fit_json(hadron);
  }
  if (analysis.pcac) put_estimate(json["masses"], "pcac", analysis.pcac->mass);
  for (const FileHadrons& result : quark.files) json["files"].push_back(file_hadrons_json(result));
  return json;
}

std::string correlators_csv(const std::vector<QuarkResults>& quarks) {
  std::string csv = "action,kappa,mass,file,quantity,t,value,error\n";
  for (const QuarkResults& quark : quarks) csv += csv_rows(quark);
  return csv;
}

}  // namespace wcg::cli
