// Smeared links, mesons and loops of other programs' files, against MILC and NumPy.

#include <fmt/format.h>

#include <cstdlib>

#include "support/program.h"
#include "support/reference.h"

namespace wcg {
namespace {

using nlohmann::json;

/// Such as "1,0,0".
std::string listed(const json& numbers) {
  const std::string text = numbers.dump();
  return numbers.is_array() ? text.substr(1, text.size() - 2) : text;
}

json results_of(const std::string& command, const json& row, const std::string& arguments) {
  const char* backend = std::getenv("WILSONCG_BACKEND");
  const test::Outcome outcome =
      test::run_program(fmt::format("{} {} {} --json --threads 1 --backend {}", command,
                                    test::shell_word(test::reference_path(row.at("file"))),
                                    arguments, backend != nullptr ? backend : "cpu"));
  EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
  return outcome.json();
}

/// With the action, masses, source and momenta that the row gives.
json correlators_of(const json& row, std::string arguments) {
  const json& parameters = row.at("parameters");
  arguments += " --no-store --mesons-only --tol 1e-13";
  if (parameters.contains("operator"))
    arguments += " --action " + parameters["operator"].get<std::string>();
  for (const char* key : {"kappa", "mass", "csw", "nu"}) {
    if (parameters.value(key, json(0)) != 0)
      arguments += fmt::format(" --{} {}", key, listed(parameters[key]));
  }
  if (parameters.contains("source")) arguments += " --source point:" + listed(parameters["source"]);
  for (const json& momentum : parameters.value("momenta", json::array()))
    arguments += " --momentum " + listed(momentum);
  return results_of("correlators", row, arguments);
}

/// Of the first quark with the second, by momentum, as [re, im] on each slice.
json unequal_mesons(const json& results, const std::string& channel) {
  json by_momentum;
  for (const json& meson : results.at("mesons")) {
    if (meson["quarks"] != json{0, 1} || meson["channel"] != channel) continue;
    json& slices = by_momentum.emplace_back();
    for (std::size_t t = 0; t < meson["real"].size(); ++t)
      slices.push_back({meson["real"][t], meson["imag"][t]});
  }
  return by_momentum;
}

class ReferenceMeasurements : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_REFERENCE(); }
};

TEST_F(ReferenceMeasurements, OfSmearedLinks) {
  for (const json& row : test::reference_measurements("smearing")) {
    const json& how = row["parameters"];
    if (how.value("projection", "") == "polar") continue;
    const json found = results_of(
        "info", row,
        fmt::format("--smear-{}links {}:{}:{}", how.value("spatial", false) ? "spatial-" : "",
                    how["method"].get<std::string>(),
                    listed(how[how.contains("rho") ? "rho" : "alpha"]), how["steps"].dump()));
    for (const auto& value : row["values"].items())
      EXPECT_NEAR(found.at(value.key()).get<double>(), value.value().get<double>(), 1e-12) << how;
  }
}

TEST_F(ReferenceMeasurements, OfCloverQuarksOnStoutLinks) {
  for (const json& row : test::reference_measurements("stout_clover")) {
    const json& how = row["parameters"];
    const json found = correlators_of(row, fmt::format("--action clover --smear-links stout:{}:{}",
                                                       how["rho"].dump(), how["steps"].dump()));
    for (const char* key : {"pion", "rho"})
      test::expect_as_in_reference(found[key], row["values"][key]);
  }
}

TEST_F(ReferenceMeasurements, OfMesonsWithUnequalQuarksAndMomenta) {
  for (const std::string kind : {"mesons", "staggered_pion"}) {
    for (const json& row : test::reference_measurements(kind)) {
      const json found =
          correlators_of(row, kind == "mesons" ? "--pairs --all-channels" : "--pairs");
      for (const auto& channel : row["values"].items()) {
        SCOPED_TRACE(row["parameters"].dump() + channel.key());
        test::expect_as_in_reference(unequal_mesons(found, channel.key()), channel.value());
      }
    }
  }
}

TEST_F(ReferenceMeasurements, OfDomainWalls) {
  for (const json& row : test::reference_measurements("domain_wall")) {
    const json& how = row["parameters"];
    SCOPED_TRACE(how.dump());
    const json found = correlators_of(
        row, fmt::format("--action mobius --m5 {} --ls {} --b {} --c {}", how["m5"].dump(),
                         how["ls"].dump(), how["b"].dump(), how["c"].dump()));
    for (const char* key : {"pion", "rho", "j5q", "m_res"})
      test::expect_as_in_reference(found[key], row["values"][key]);
    // By the Ward identity.
    double trace = 0;
    for (std::size_t t = 0; t < found["pion"].size(); ++t)
      trace += how["mass"].get<double>() * found["pion"][t].get<double>() +
               found["j5q"][t].get<double>();
    EXPECT_NEAR(trace / row["values"]["trace_at_source"].get<double>(), 1, 1e-9);
  }
}

TEST_F(ReferenceMeasurements, OfTwistedBoundaries) {
  for (const json& row : test::reference_measurements("twisted_boundary")) {
    SCOPED_TRACE(row["parameters"].dump());
    const json found = correlators_of(row, fmt::format("--theta {} --theta 0,0,0 --pairs",
                                                       listed(row["parameters"]["theta_over_pi"])));
    test::expect_as_in_reference(found["solutions"][0]["pion"], row["values"]["pion"]);
    test::expect_as_in_reference(unequal_mesons(found, found["mesons"][0]["channel"])[0],
                                 row["values"]["pion_one_twisted"]);
  }
}

TEST_F(ReferenceMeasurements, OfAnisotropicQuarks) {
  for (const json& row : test::reference_measurements("anisotropic_wilson")) {
    const json found = correlators_of(row, "--anisotropy " + row["parameters"]["xi0"].dump());
    EXPECT_NEAR(found["mass"].get<double>(), row["parameters"]["mass"].get<double>(), 1e-14);
    for (const char* key : {"pion", "rho"}) {
      std::vector<double> values = found[key];
      for (double& value : values) value *= std::pow(2 * found["kappa"].get<double>(), 2);
      test::expect_as_in_reference(values, row["values"][key]);
    }
  }
}

TEST_F(ReferenceMeasurements, OfWilsonLoops) {
  for (const json& row : test::reference_measurements("wilson_loops")) {
    const json found = results_of(
        "potential", row, "--no-store --spatial-loops --size " + row["parameters"]["size"].dump());
    const json expected = row["values"].flatten();
    for (const auto& loop : expected.items()) {
      EXPECT_NEAR(found.at(json::json_pointer(loop.key())).get<double>(),
                  loop.value().get<double>(), 1e-12)
          << loop.key();
    }
  }
}

}  // namespace
}  // namespace wcg
