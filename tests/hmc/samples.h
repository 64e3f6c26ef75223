#pragma once

#include <numbers>

#include "ensemble/quenched_chain.h"
#include "hmc/hmc_options.h"
#include "support/contexts.h"

namespace wcg::test {

/// No two neighbouring extents alike, and one of 2, where both neighbours are the same site.
inline Geometry hmc_lattice() { return Geometry({4, 2, 6, 4}); }

inline const GaugeField& thermal_links() {
  static const GaugeField links = [] {
    QuenchedChain chain(host_context().backend(hmc_lattice()), {.beta = 5.6, .overrelaxations = 1});
    chain.set_links(GaugeField::unit(hmc_lattice()));
    chain.advance(0, 10);
    return chain.links();
  }();
  return links;
}

inline HmcOptions staggered_hmc(int flavours, double mass = 0.4) {
  return {.beta = 5.4, .quarks = {{{ActionKind::staggered, 0, mass}, flavours}}};
}

inline HmcOptions wilson_hmc(const std::vector<double>& hasenbusch = {}) {
  return {.beta = 5.6, .quarks = {{{.kappa = 0.12}}}, .hasenbusch = hasenbusch};
}

inline HmcOptions overlap_hmc(double mass = 0.5) {
  return {.beta = 5.6, .quarks = {{{.kind = ActionKind::overlap, .mass = mass, .rho = usual_rho}}}};
}

inline HmcOptions with_stout(HmcOptions options, int steps) {
  for (SeaQuark& quark : options.quarks)
    quark.action.smearing = {.weights = {0.12}, .steps = steps};
  return options;
}

/// Two light flavours and a heavy one with a Naik epsilon.
inline HmcOptions hisq_hmc() {
  return {.beta = 4,
          .quarks = {{{.kind = ActionKind::hisq, .mass = 0.5}, 2},
                     {{.kind = ActionKind::hisq, .mass = 0.9, .naik_epsilon = -0.3}, 1}},
          .gauge_action = GaugeAction::symanzik};
}

inline HmcOptions clover_hmc() {
  return {.beta = 2.2,
          .quarks = {{{.kind = ActionKind::clover, .kappa = 0.1, .csw = 1.5}, 2},
                     {{.kind = ActionKind::clover, .kappa = 0.08, .csw = 1.5}, 1}},
          .gauge_action = GaugeAction::iwasaki};
}

inline HmcOptions twisted_hmc(double csw) {
  return {.beta = 5.6,
          .quarks = {{{.kind = ActionKind::twisted, .kappa = 0.12, .csw = csw, .mu = 1}}}};
}

/// The sums of sin^2 p and of cos p for the quark momentum of that number, with `twist` added in
/// every direction.
struct PlaneWave {
  PlaneWave(const Geometry& geometry, Index number, Boundary boundary, double twist = 0) {
    for (int mu = 0; mu < dimensions; ++mu) {
      const bool antiperiodic = mu == time_direction && boundary == Boundary::antiperiodic;
      const double turns = geometry.site(number).x[mu] + (antiperiodic ? 0.5 : 0);
      const double p = twist + 2 * std::numbers::pi * turns / geometry.extent(mu);
      momentum[mu] = p;
      sines += std::sin(p) * std::sin(p);
      cosines += std::cos(p);
    }
  }

  std::array<double, dimensions> momentum{};
  double sines = 0;
  double cosines = 0;
};

inline double largest_difference(const Field& first, const Field& second) {
  const GaugeField a = GaugeField::of(first);
  const GaugeField b = GaugeField::of(second);
  return parallel_max(colours * colours * std::ssize(a.links()), [&](Index i) {
    return std::abs(a.links()[i / 9][i % 9] - b.links()[i / 9][i % 9]);
  });
}

}  // namespace wcg::test
