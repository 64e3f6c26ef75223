#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fermion/solve_plan.h"
#include "support/contexts.h"
#include "support/problems.h"

namespace wcg::test {

/// That of the overlap checks of `verify`, so that both share their shaders.
inline const Geometry tiny_lattice({4, 2, 2, 6});

inline Action overlap_action(double mass, double rho = usual_rho) {
  return {.kind = ActionKind::overlap, .mass = mass, .rho = rho};
}

/// An operator with all that a solve or a search for its modes needs.
struct Problem {
  Problem(std::shared_ptr<const GaugeField> field, const Action& action,
          const SolveOptions& options = {on_cpu})
      : gauge(std::move(field)),
        context(options.open_context(action)),
        plan(SolvePlan::make(context, options, gauge, action)) {}

  std::shared_ptr<const GaugeField> gauge;
  Context context;
  SolvePlan plan;
};

inline std::unique_ptr<Field> on_backend(Backend& backend, const QuarkField& quarks) {
  auto field = backend.make_field(quarks.type());
  copy(quarks, *field);
  return field;
}

/// Diagonal links, where each colour has a constant field strength with that many quanta of flux
/// through the xy and the zt planes. The topological charge is the sum of their products.
inline std::shared_ptr<const GaugeField> flux_gauge(const Geometry& geometry,
                                                    const std::array<int, colours>& xy,
                                                    const std::array<int, colours>& zt) {
  auto gauge = std::make_shared<GaugeField>(GaugeField::unit(geometry));
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Coordinates x = geometry.site(index).x;
    for (const int mu : {0, 2}) {
      for (int c = 0; c < colours; ++c) {
        const int length = geometry.extent(mu);
        const double strength =
            2 * std::numbers::pi * (mu == 0 ? xy : zt)[c] / (length * geometry.extent(mu + 1));
        gauge->link(index, mu + 1)[4 * c] = std::polar(1.0, strength * x[mu]);
        if (x[mu] == length - 1) {
          gauge->link(index, mu)[4 * c] = std::polar(1.0, -strength * length * x[mu + 1]);
        }
      }
    }
  }
  return gauge;
}

/// formula(sum of cos p, sum of sin^2 p) for each momentum of a quark that is antiperiodic in time,
/// each `copies` times, in rising order.
template <typename Formula>
std::vector<double> free_spectrum(const Geometry& geometry, int copies, const Formula& formula) {
  std::vector<double> values;
  for (Index index = 0; index < geometry.volume(); ++index) {
    double cosines = 0;
    double sines2 = 0;
    for (int mu = 0; mu < dimensions; ++mu) {
      const double waves = geometry.site(index).x[mu] + (mu == time_direction ? 0.5 : 0);
      const double p = 2 * std::numbers::pi * waves / geometry.extent(mu);
      cosines += std::cos(p);
      sines2 += std::pow(std::sin(p), 2);
    }
    values.insert(values.end(), copies, formula(cosines, sines2));
  }
  std::ranges::sort(values);
  return values;
}

}  // namespace wcg::test
