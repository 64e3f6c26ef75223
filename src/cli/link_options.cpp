#include "cli/link_options.h"

#include "gauge/smearing.h"

namespace wcg::cli {
namespace {

void declare_smearing_option(Options& options, LinkSmearing& smearing, bool spatial,
                             const std::string& help) {
  const std::string option = spatial ? "--smear-spatial-links" : "--smear-links";
  const std::string hyp = spatial ? "hyp:A1,A2[:STEPS]" : "hyp[:A1,A2,A3[:STEPS]]";
  options.value(option, "stout:RHO[:STEPS]|ape:ALPHA[:STEPS]|" + hyp, help,
                [&smearing, option, spatial](const std::string& given) {
                  try {
                    smearing = LinkSmearing::parse(given, spatial);
                  } catch (const InputError& error) {
                    throw InputError("{}: {}", option, error.what());
                  }
                });
}

}  // namespace

void declare_link_smearing(Options& options, LinkSmearing& smearing, const std::string& help) {
  declare_smearing_option(options, smearing, false, help);
}

void declare_spatial_smearing(Options& options, LinkSmearing& smearing, const std::string& help) {
  declare_smearing_option(options, smearing, true, help);
}

void GaugeFixingOptions::declare(Options& options, const std::string& usual) {
  const GaugeFixing defaults;
  options.choice("--fix-gauge", condition_, fmt::format("The gauge to fix (default: {})", usual));
  options.real(
      "--gauge-tol", tolerance_,
      fmt::format("The bound on the mean squared divergence (default: {})", defaults.tolerance));
  options.integer(
      "--gauge-sweeps", sweeps_, 1,
      fmt::format("The most sweeps of gauge fixing (default: {})", defaults.max_sweeps));
}

GaugeFixing GaugeFixingOptions::fixing(GaugeCondition usual) const {
  GaugeFixing chosen{condition_.value_or(usual)};
  if (chosen.condition == GaugeCondition::none && (tolerance_ || sweeps_))
    throw InputError("--gauge-tol and --gauge-sweeps need --fix-gauge coulomb or landau");
  chosen.tolerance = tolerance_.value_or(chosen.tolerance);
  chosen.max_sweeps = sweeps_.value_or(chosen.max_sweeps);
  if (chosen.tolerance <= 0)
    throw InputError("--gauge-tol must be positive, not {}", chosen.tolerance);
  return chosen;
}

void SmearingOptions::declare(Options& options) {
  declare_link_smearing(options, links, "Smear the links in four dimensions");
  declare_spatial_smearing(options, spatial, "Smear the spatial links in space, after that");
}

std::unique_ptr<Field> SmearingOptions::apply(Context& context, const GaugeField& gauge) const {
  auto smeared = copy_on(context.precise(gauge.geometry()), gauge);
  smear_links(*smeared, links);
  smear_links(*smeared, spatial);
  return smeared;
}

void SmearingOptions::describe(Report& report, Json& json) const {
  for (const LinkSmearing& smearing : {links, spatial}) {
    if (smearing.is_none()) continue;
    report.row(smearing.spatial ? "smeared in space" : "smeared", "{}", to_string(smearing));
    json[smearing.spatial ? "smear_spatial_links" : "smear_links"] = to_string(smearing);
  }
}

}  // namespace wcg::cli
