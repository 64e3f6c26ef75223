#pragma once

#include <memory>

#include "lattice/gauge_field.h"
#include "lattice/source.h"

namespace wcg::test {

/// The size of most tests, so that they share compiled shaders.
inline const Geometry small_lattice({4, 4, 4, 8});

inline std::shared_ptr<const GaugeField> random_gauge(const Geometry& geometry = small_lattice) {
  return std::make_shared<GaugeField>(GaugeField::random(geometry, 7));
}

inline std::shared_ptr<const GaugeField> unit_gauge(const Geometry& geometry = small_lattice) {
  return std::make_shared<GaugeField>(GaugeField::unit(geometry));
}

/// Random links pulled towards the unit matrix, which makes light quarks as hard as on real fields.
inline std::shared_ptr<const GaugeField> smooth_gauge(const Geometry& geometry = small_lattice) {
  auto gauge = std::make_shared<GaugeField>(GaugeField::random(geometry, 7));
  for (Link& link : gauge->links()) {
    for (int i = 0; i < colours; ++i) link[4 * i] += 2;
    reunitarize(link);
  }
  return gauge;
}

inline QuarkField noise(int spins, std::uint64_t seed = 1, int sources = 1,
                        const Geometry& geometry = small_lattice) {
  return make_source({Source::Kind::gaussian}, geometry, spins, seed, sources);
}

inline QuarkField scaled(QuarkField field, double even_factor, double odd_factor) {
  for (Complex& value : field.half(Parity::even).values()) value *= even_factor;
  for (Complex& value : field.half(Parity::odd).values()) value *= odd_factor;
  return field;
}

inline bool same_bits(const QuarkField& a, const QuarkField& b) {
  return std::ranges::all_of(both_parities, [&](Parity parity) {
    return std::ranges::equal(a.half(parity).values(), b.half(parity).values());
  });
}

/// The same links with an open boundary in time.
inline GaugeField opened(GaugeField gauge) {
  const Geometry& geometry = gauge.geometry();
  for (Index site = geometry.volume() - geometry.slice_volume(); site < geometry.volume(); ++site) {
    gauge.link(site, time_direction) = {};
  }
  return gauge;
}

/// The squared norm on each time slice, of all sources together.
inline std::vector<double> slice_squares(const QuarkField& field) {
  const Geometry& geometry = field.geometry();
  std::vector<double> squares(geometry.extent(time_direction));
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Site site = geometry.site(index);
    for (int source = 0; source < field.sources(); ++source) {
      for (const Complex& value : std::span(field.at(site, source), field.type().components())) {
        squares[site.x[time_direction]] += std::norm(value);
      }
    }
  }
  return squares;
}

}  // namespace wcg::test
