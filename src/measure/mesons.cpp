#include "measure/mesons.h"

#include <span>

#include "core/error.h"
#include "measure/site_propagator.h"

namespace wcg {
namespace {

constexpr int space_dimensions = 3;

Mesons staggered_mesons(const QuarkField& propagator, const Coordinates& origin) {
  const auto add_terms = [&](const Site& site, double* sums) {
    double square = 0;
    for (int source = 0; source < colours; ++source) {
      for (const Complex& value : std::span(propagator.at(site, source), colours)) {
        square += std::norm(value);
      }
    }
    int signs = 0;
    for (int i = 0; i < space_dimensions; ++i) signs += (site.x[i] + origin[i]) % 2 == 0 ? 1 : -1;
    sums[0] += square;
    sums[1] += square * signs / space_dimensions;
  };
  const auto sums = sum_over_slices(propagator.geometry(), origin[time_direction], 2, add_terms);
  return {sums[0], sums[1]};
}

Mesons wilson_mesons(const QuarkField& propagator, const Coordinates& origin) {
  enum Channel { pion, rho, scalar, axial, a4_pion, channels };
  struct Term {
    Channel channel;
    double weight;
    GammaSandwich gammas;
  };
  const SpinMatrix one = SpinMatrix::Identity();
  std::vector<Term> terms{{pion, 1, {one, one}},
                          {scalar, -1, {gamma5(), gamma5()}},
                          {a4_pion, -1, {gamma(time_direction), one}}};
  for (int i = 0; i < space_dimensions; ++i) {
    terms.push_back({rho, 1.0 / space_dimensions, {gamma5() * gamma(i), gamma5() * gamma(i)}});
    terms.push_back({axial, -1.0 / space_dimensions, {gamma(i), gamma(i)}});
  }
  const auto add_terms = [&](const Site& site, double* sums) {
    const SitePropagator s = site_propagator(propagator, site);
    for (const Term& term : terms)
      sums[term.channel] += term.weight * term.gammas.trace_with_adjoint(s);
  };
  const auto sums =
      sum_over_slices(propagator.geometry(), origin[time_direction], channels, add_terms);
  return {sums[pion], sums[rho], sums[scalar], sums[axial], sums[a4_pion]};
}

}  // namespace

Mesons contract_mesons(const QuarkField& propagator, const Coordinates& origin) {
  if (propagator.sources() != propagator.type().components()) {
    throw InputError("a propagator needs {} sources, one for each spin and colour, not {}",
                     propagator.type().components(), propagator.sources());
  }
  return propagator.spins() == 1 ? staggered_mesons(propagator, origin)
                                 : wilson_mesons(propagator, origin);
}

}  // namespace wcg
