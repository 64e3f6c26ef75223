#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/action_options.h"
#include "cli/correlators_report.h"
#include "cli/estimate_text.h"
#include "core/log.h"

namespace wcg::cli {
namespace {

/// Such as 5.123(45)e-07.
std::string correlator_text(const Estimate& estimate) {
  const auto [value, error] = estimate;
  if (!std::isfinite(error) || error <= 1e-9 * std::abs(value)) return fmt::format("{:.9e}", value);
  const auto exponent = static_cast<int>(std::floor(std::log10(std::max(std::abs(value), error))));
  const double unit = std::pow(10, exponent);
  return fmt::format("{}e{:+03}", with_error({value / unit, error / unit}), exponent);
}

using TimeColumns = std::vector<std::pair<std::string, std::vector<Estimate>>>;

void add_time_table(Report& report, std::string_view title, const TimeColumns& columns,
                    std::string (*text_of)(const Estimate&)) {
  constexpr int width = 16;
  std::string heading = "  t";
  for (const auto& column : columns) heading += fmt::format(" {:>{}}", column.first, width);
  report.line("\n{}\n{}", title, heading);
  for (std::size_t t = 0; t < columns.front().second.size(); ++t) {
    std::string row = fmt::format("{:>3}", t);
    for (const auto& column : columns) {
      row += fmt::format(" {:>{}}", text_of(column.second[t]), width);
    }
    report.line("{}", row);
  }
}

void add_file_table(Report& report, const std::vector<FileHadrons>& files) {
  report.line("\n{:>10} {:>13} {:>16}  gauge field", "iterations", "true residual", "pion at T/2");
  for (const FileHadrons& result : files) {
    const Hadrons& hadrons = result.hadrons;
    // A field whose gauge was not reached has no correlators.
    const Correlator pion = hadrons.correlators.empty() ? Correlator{std::nan("")}
                                                        : hadrons.correlators.at(Channel::pion);
    report.line("{:>10} {:>13.3e} {:>16.9e}  {}{}{}", hadrons.iterations, hadrons.true_residual,
                pion[pion.size() / 2], result.gauge, result.reused ? ", from an earlier run" : "",
                hadrons.converged() ? "" : ", not converged");
  }
}

std::string describe_fit(const HadronMass& hadron) {
  const int freedom = hadron.degrees_of_freedom();
  if (hadron.range.size() < 1) return "the range has no slice ahead of the source";
  std::string text =
      fmt::format("{}{} on {}:{}", hadron.model.has_excited_state ? "two states, " : "",
                  name(hadron.model.decay), hadron.range.first, hadron.range.last);
  if (std::isnan(hadron.mass.value)) return text + " finds no mass";
  if (std::isfinite(hadron.fit.chi2) && std::isnan(hadron.mass.error)) {
    return text + ", with no error because a jackknife sample finds no mass";
  }
  if (std::isfinite(hadron.fit.chi2) && freedom > 0) {
    text += fmt::format(", {}correlated chi^2/dof {:.2g}", hadron.is_correlated() ? "" : "un",
                        hadron.fit.chi2 / freedom);
  }
  if (hadron.quality) text += fmt::format(", Q {:.2g}", *hadron.quality);
  if (hadron.model.has_excited_state)
    text += std::isnan(hadron.second_mass.value) ? ", the second not found"
                                                 : ", excited " + with_error(hadron.second_mass);
  return hadron.describes_data == false ? text + ", does not describe the data" : text;
}

}  // namespace

void add_correlator_tables(Report& report, const PairResults& quark) {
  report.row("operator", "{}", to_string(quark.action));
  report.row("averaged", "{} of {}{}", quark.averaged, quark.files.size(),
             autocorrelation_text(quark.analysis.autocorrelation_time));
  add_file_table(report, quark.files);
  if (quark.averaged == 0) return;

  const HadronAnalysis& analysis = quark.analysis;
  TimeColumns correlators;
  TimeColumns masses;
  for (const auto& [channel, hadron] : analysis.masses) {
    // With both sinks, the lines would be too long.
    if (channel != hadron_of(channel)) continue;
    correlators.emplace_back(name(channel), analysis.correlators.at(channel));
    masses.emplace_back(name(channel), hadron.effective);
  }
  for (const auto& [channel, ratio] : analysis.quark_masses)
    masses.emplace_back(quark_mass_name(channel), ratio.by_time);
  add_time_table(report, "Correlators", correlators, correlator_text);
  add_time_table(report, "Effective masses", masses, with_error_or_dash);

  report.line("\nMasses");
  const int width = analysis.masses.contains(Channel::local_rho) ? 13 : 8;
  for (const auto& [channel, hadron] : analysis.masses) {
    report.line("{:<{}} {:<14} {}", name(channel), width, with_error_or_dash(hadron.mass),
                describe_fit(hadron));
  }
  for (const auto& [channel, ratio] : analysis.quark_masses) {
    report.line("{:<{}} {:<14} mean on {}:{}", quark_mass_name(channel), width,
                with_error_or_dash(ratio.mass), ratio.range.first, ratio.range.last);
  }
  if (!analysis.decay_constants.empty()) report.line("\nBare decay constants");
  for (const auto& [channel, constant] : analysis.decay_constants)
    report.line("{:<{}} {}", name(channel), width, with_error_or_dash(constant));
}

void add_meson_table(Report& report, const std::vector<PairResults>& pairs) {
  if (pairs.front().mesons.empty()) return;
  report.line("\nMesons; their correlators are in --json and --output");
  for (const PairResults& results : pairs) {
    report.line("\n{} with {}\nchannel momentum sink    energy", quark_label(results.action),
                results.pair.is_one_flavour() ? "itself" : quark_label(results.antiquark));
    for (const MesonAnalysis& meson : results.mesons) {
      report.line("{:<7} {:<8} {:<7} {:<14} {}", meson.label.channel,
                  fmt::format("{}", fmt::join(meson.label.momentum, ",")),
                  meson.label.smeared_sink ? "smeared" : "local",
                  with_error_or_dash(meson.energy.mass), describe_fit(meson.energy));
    }
  }
}

void warn_of_poor_fits(const PairResults& quark, const AnalysisOptions& options) {
  Names poor;
  Names uncorrelated;
  const auto look_at = [&](const HadronMass& hadron, const std::string& label) {
    if (hadron.describes_data == false) poor.push_back(label);
    if (options.correlated && !hadron.is_correlated()) uncorrelated.push_back(label);
  };
  for (const auto& [channel, hadron] : quark.analysis.masses) look_at(hadron, name(channel));
  for (const MesonAnalysis& meson : quark.mesons)
    look_at(meson.energy,
            fmt::format("{} at ({}){}", meson.label.channel, fmt::join(meson.label.momentum, ","),
                        meson.label.smeared_sink ? " with a smeared sink" : ""));
  std::string quarks = quark_label(quark.action);
  if (!quark.pair.is_one_flavour()) quarks += " with " + quark_label(quark.antiquark);
  if (!uncorrelated.empty()) {
    log::warning(
        "{}: a covariance needs twice as many independent fields as distances, so these fits are "
        "uncorrelated: {}",
        quarks, join(uncorrelated, ", "));
  }
  if (poor.empty()) return;
  log::warning(
      "{}: the fit does not describe the data of: {}; choose --fit by the effective masses", quarks,
      join(poor, ", "));
}

}  // namespace wcg::cli
