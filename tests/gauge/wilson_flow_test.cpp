#include "gauge/wilson_flow.h"

#include <cmath>
#include <numbers>

#include "io/gauge_file.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/reference.h"

namespace wcg {
namespace {

void expect_reference_flow(Context& context, const GaugeField& gauge,
                           const nlohmann::json& expected) {
  const double step = expected["step"];
  const auto history = wilson_flow(context.backend(gauge.geometry()), gauge,
                                   flow_times(step, expected["times"].back()));
  const double tolerance = context.device() ? 1e-4 : 1e-10;
  for (std::size_t i = 0; i < expected["times"].size(); ++i) {
    const FlowObservables& found =
        history.at(std::lround(expected["times"][i].get<double>() / step));
    const auto value = [&](const char* key) { return expected[key]["value"][i].get<double>(); };
    EXPECT_NEAR(found.energy_plaquette, value("e_plaquette"), tolerance);
    EXPECT_NEAR(found.energy_clover, value("e_clover"), tolerance);
    EXPECT_NEAR(found.charge, value("q_clover"), tolerance);
  }
}

TEST(WilsonFlow, MatchesEveryReferenceFlow) {
  SKIP_WITHOUT_REFERENCE();
  int flows = 0;
  for (const nlohmann::json& entry : test::reference_files()) {
    for (const nlohmann::json& expected : entry["flow"]) {
      ++flows;
      const std::string file = entry["file"];
      const GaugeField gauge = io::read_gauge(test::reference_path(file)).field;
      for (Context& context : test::all_contexts()) {
        SCOPED_TRACE(file + " on " + context.name());
        expect_reference_flow(context, gauge, expected);
      }
    }
  }
  EXPECT_GT(flows, 0);
}

// One quantum of flux through the xy and the zt planes, in the direction diag(1, -1, 0), is a
// stationary point of the action with the charge 2, up to the sine in the clover.
TEST(WilsonFlow, LeavesAConstantFluxAsItIs) {
  constexpr int side = 4;
  const double flux = 2 * std::numbers::pi / (side * side);
  GaugeField gauge = GaugeField::unit(Geometry({side, side, side, side}));
  for (Index site = 0; site < gauge.geometry().volume(); ++site) {
    const Coordinates x = gauge.geometry().site(site).x;
    const auto set_phase = [&](int mu, double angle) {
      gauge.link(site, mu)[0] = std::polar(1.0, angle);
      gauge.link(site, mu)[4] = std::polar(1.0, -angle);
    };
    for (const int mu : {0, 2}) {
      set_phase(mu + 1, flux * x[mu]);
      if (x[mu] == side - 1) set_phase(mu, -flux * side * x[mu + 1]);
    }
  }
  for (Context& context : test::all_contexts()) {
    const FlowObservables found =
        wilson_flow(context.backend(gauge.geometry()), gauge, flow_times(0.05, 0.2)).back();
    EXPECT_NEAR(found.energy_plaquette, 8 * (1 - std::cos(flux)), 1e-5);
    EXPECT_NEAR(found.energy_clover, 4 * std::pow(std::sin(flux), 2), 1e-5);
    EXPECT_NEAR(found.charge, 2 * std::pow(std::sin(flux) / flux, 2), 1e-5);
  }
}

TEST(WilsonFlow, EndsAtTheTimeAskedFor) {
  EXPECT_EQ(flow_times(0.1, 0.25), (std::vector{0.0, 0.1, 0.2, 0.25}));
  EXPECT_EQ(flow_times(0.02, 0.14).size(), 8);
  EXPECT_EQ(flow_times(0.02, 0), std::vector{0.0});
}

TEST(WilsonFlow, FindsTheScalesOfAKnownCurve) {
  // With a constant E, t^2 E = 0.3 at t = sqrt(0.3 / E), and 2 t^2 E = 0.3 at t = sqrt(0.15 / E).
  const std::vector<double> times = flow_times(0.02, 4);
  const FlowScales scales = flow_scales(times, std::vector(times.size(), 0.05));
  EXPECT_NEAR(scales.t0, std::sqrt(6.0), 1e-4);
  EXPECT_NEAR(scales.w0, std::pow(3.0, 0.25), 1e-4);
  EXPECT_TRUE(std::isnan(flow_scales(times, std::vector(times.size(), 0.001)).t0));
}

TEST(WilsonFlow, KeepsLinksOutsideSu3OffTheDevice) {
  GaugeField gauge = GaugeField::unit(Geometry({4, 4, 4, 4}));
  gauge.link(3, 1)[8] = {0, 1};
  EXPECT_THROW(wilson_flow(test::shader_contexts().front().backend(gauge.geometry()), gauge,
                           flow_times(0.1, 0)),
               InputError);
}

// A weak field A_x = cos(pi t / (T - 1)) meets the boundaries with no slope. It keeps its shape,
// and so decays at one rate, only if the staples there have the right weights.
TEST(WilsonFlow, DampsAModeBetweenOpenBoundariesAtItsExactRate) {
  constexpr double wave = std::numbers::pi / 7;
  constexpr double amplitude = 0.05;
  GaugeField gauge = test::opened(GaugeField::unit(test::small_lattice));
  for (Index site = 0; site < gauge.geometry().volume(); ++site) {
    const double angle = amplitude * std::cos(wave * gauge.geometry().site(site).x[time_direction]);
    gauge.link(site, 0)[0] = std::polar(1.0, angle);
    gauge.link(site, 0)[4] = std::polar(1.0, -angle);
  }
  double bulk_energy = 0;
  for (int t = 2; t < 6; ++t) {
    bulk_energy += 2 * std::pow(amplitude * std::sin(wave) * std::sin(wave * t), 2) / 4;
  }
  const double rate = 2 - 2 * std::cos(wave);
  for (Context& context : test::all_contexts()) {
    const auto history = wilson_flow(context.backend(gauge.geometry()), gauge, flow_times(0.1, 3));
    EXPECT_NEAR(history.front().energy_clover / bulk_energy, 1, 1e-3) << context.name();
    EXPECT_NEAR(history.front().energy_plaquette / bulk_energy, 1, 0.06);
    EXPECT_NEAR(history.back().energy_clover / bulk_energy, std::exp(-2 * rate * 3), 1e-3);
  }
}

TEST(WilsonFlow, TreatsOpenBoundariesAlikeInShadersAndOnTheHost) {
  const GaugeField gauge = test::opened(*test::smooth_gauge());
  const FlowObservables host =
      wilson_flow(test::host_context().backend(gauge.geometry()), gauge, flow_times(0.05, 0.2))
          .back();
  for (Context& context : test::shader_contexts()) {
    const FlowObservables found =
        wilson_flow(context.backend(gauge.geometry()), gauge, flow_times(0.05, 0.2)).back();
    EXPECT_NEAR(found.energy_plaquette, host.energy_plaquette, 1e-5);
    EXPECT_NEAR(found.energy_clover, host.energy_clover, 1e-5);
    EXPECT_NEAR(found.charge, host.charge, 1e-5);
  }
}

}  // namespace
}  // namespace wcg
