#include "gauge/gauge_action.h"

#include <gtest/gtest.h>

#include <numbers>

#include "ensemble/quenched_chain.h"
#include "gauge/heat_bath.h"
#include "gauge/moving_links.h"
#include "gauge/wilson_flow.h"
#include "io/gauge_file.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/reference.h"

namespace wcg {
namespace {

TEST(GaugeActions, MatchTheReference) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& row : test::reference_measurements("gauge_action")) {
    const GaugeField gauge = io::read_gauge(test::reference_path(row["file"])).field;
    const GaugeAction action =
        row["parameters"]["c1"] < -0.1 ? GaugeAction::iwasaki : GaugeAction::symanzik;
    const double found =
        gauge_action_of(*copy_on(test::host_context().backend(gauge.geometry()), gauge), action);
    EXPECT_NEAR(found / static_cast<double>(gauge.geometry().volume()),
                row["values"]["action_per_site"].get<double>(), 1e-12);
  }
}

// It would not if two links of one class shared a rectangle. Extents of 6 take a third shade.
TEST(GaugeActions, AreKeptByOverrelaxation) {
  const Geometry geometry({4, 6, 4, 4});
  for (Context& context : test::all_contexts()) {
    Backend& backend = context.backend(geometry);
    const auto links = backend.make_field(moving_link_type(backend));
    copy(*test::smooth_gauge(geometry), *links);
    const auto action = [&](GaugeAction kind) {
      return gauge_action_of(*copy_on(context.host(geometry), *links), kind);
    };
    const double iwasaki = action(GaugeAction::iwasaki);
    const double wilson = action(GaugeAction::wilson);
    overrelaxation_sweep(*links, GaugeAction::iwasaki);
    EXPECT_NEAR(action(GaugeAction::iwasaki) / iwasaki, 1, context.device() ? 1e-6 : 1e-13)
        << context.name();
    EXPECT_GT(std::abs(action(GaugeAction::wilson) / wilson - 1), 1e-4) << context.name();
  }
}

// In weak coupling each of the 8 x 3 modes of a site holds 1/2, less the zero modes of the torus.
TEST(GaugeActions, HaveTheEnergyOfEquipartitionAfterAHeatBath) {
  const Geometry geometry({4, 4, 4, 4});
  Backend& host = test::host_context().backend(geometry);
  constexpr double beta = 300;
  QuenchedChain chain(host, {.beta = beta, .overrelaxations = 0, .action = GaugeAction::symanzik});
  chain.set_links(GaugeField::unit(geometry));
  chain.advance(0, 10);
  double mean = 0;
  for (int sweep = 10; sweep < 40; ++sweep) {
    chain.advance(sweep, sweep + 1);
    mean += beta * gauge_action_of(*copy_on(host, chain.links()), GaugeAction::symanzik) / 30;
  }
  EXPECT_NEAR(mean / (12.0 * 255), 1, 0.015);
}

// A weak wave of momentum p decays at the rate q^2 (1 - c1 q^2), with q = 2 sin(p / 2).
TEST(GaugeActions, FlowAWeakWaveAtItsOwnRate) {
  const Geometry geometry({2, 2, 2, 6});
  const double p = 2 * std::numbers::pi / 3;
  GaugeField gauge = GaugeField::unit(geometry);
  for (Index i = 0; i < geometry.volume(); ++i) {
    gauge.link(i, 0)[0] = std::polar(1.0, 1e-3 * std::cos(p * geometry.site(i).x[time_direction]));
    gauge.link(i, 0)[4] = std::conj(gauge.link(i, 0)[0]);
  }
  for (const GaugeAction action : {GaugeAction::symanzik, GaugeAction::iwasaki}) {
    const auto flow = wilson_flow(test::host_context().backend(geometry), gauge,
                                  flow_times(0.004, 0.2, action), {}, nullptr, action);
    const double rate =
        std::log(flow.front().energy_clover / flow.back().energy_clover) / (2 * 0.2);
    EXPECT_NEAR(rate, 3 * (1 - 3 * rectangle_weight(action)), 1e-4);
  }
}

}  // namespace
}  // namespace wcg
