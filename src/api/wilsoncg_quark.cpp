#include <numeric>

#include "api/wilsoncg_vectors.h"
#include "measure/mesons.h"
#include "measure/noise_sources.h"

namespace wilsoncg {
namespace {

/// Holds the field that `make` returns.
template <typename Make>
Quark quark_from(const Make& make) {
  return detail::guarded([&] { return detail::holding<Quark>(make()); });
}

wcg::QuarkField zero_quark(const Extents& lattice, int spins) {
  detail::require_spins(spins);
  return {wcg::Geometry(lattice), spins};
}

template <typename Quarks>
auto& checked_component(Quarks& field, const Site& site, int spin, int colour) {
  detail::require_index(spin, field.spins(), "a spin");
  detail::require_index(colour, wcg::colours, "a colour");
  return field.at(detail::site_inside(field.geometry(), site), spin, colour);
}

/// A factor of zero leaves b out.
Quark combination(Complex of_a, const Quark& a, double of_b, const Quark& b) {
  return detail::beside(
      a.state(), b.state(),
      [&](const auto& place, wcg::Backend& backend, const wcg::Field& x, const wcg::Field& y) {
        auto sum = make_output(backend, x.type());
        for (const wcg::Parity parity : wcg::both_parities) {
          wcg::Update update{.result = &sum->part(parity), .terms = {{of_a, &x.part(parity)}}};
          if (of_b != 0) update.terms.push_back({of_b, &y.part(parity)});
          backend.apply(update);
        }
        return detail::holding<Quark>(place, std::move(sum));
      });
}

}  // namespace

std::array<Complex, 16> gamma(std::string_view name) {
  return detail::guarded([&] {
    const wcg::SpinMatrix matrix = wcg::gamma_named(name);
    std::array<Complex, 16> elements;
    for (int i = 0; i < 16; ++i) elements[i] = matrix(i / 4, i % 4);
    return elements;
  });
}

Quark Quark::point(const Extents& lattice, int spins, const Site& site, int spin, int colour) {
  return quark_from([&] {
    wcg::QuarkField field = zero_quark(lattice, spins);
    checked_component(field, site, spin, colour) = 1;
    return field;
  });
}

Quark Quark::wall(const Extents& lattice, int spins, int time, int spin, int colour) {
  return quark_from([&] {
    wcg::QuarkField field = zero_quark(lattice, spins);
    const int plane = lattice[0] * lattice[1];
    for (int n = 0; n < plane * lattice[2]; ++n)
      checked_component(field, {n % lattice[0], n % plane / lattice[0], n / plane, time}, spin,
                        colour) = 1;
    return field;
  });
}

Quark Quark::noise(const Extents& lattice, int spins, Noise kind, std::uint64_t seed,
                   const Dilution& dilution) {
  return quark_from([&] {
    detail::require_spins(spins);
    detail::require_index(static_cast<int>(kind), 3, "a kind of noise");
    const wcg::Geometry geometry(lattice);
    const auto& [time, spin, colour] = dilution;
    detail::require_index(time.value_or(0), lattice[wcg::time_direction], "t");
    detail::require_index(spin.value_or(0), spins, "a spin");
    detail::require_index(colour.value_or(0), wcg::colours, "a colour");
    if (kind == Noise::gaussian) {
      if (time || spin || colour) throw wcg::InputError("only Z2 and Z4 noise can be diluted");
      return make_source({wcg::Source::Kind::gaussian}, geometry, spins, seed);
    }
    return wcg::make_noise(detail::Place::host()->context().host(geometry),
                           {{kind == Noise::z2 ? 2 : 4, time, spin, colour}}, spins,
                           wcg::RandomStream({.seed = seed}, wcg::RandomUse::noise));
  });
}

Quark Quark::load(const std::string& path, const Extents& lattice, int spins) {
  return quark_from([&] { return detail::load_vectors(path, lattice, spins, 1); });
}

Quark Quark::from_components(const Extents& lattice, int spins,
                             std::span<const Complex> components) {
  return quark_from([&] { return detail::from_array(lattice, spins, 1, components); });
}

void Quark::save(const std::string& path) const { save(path, Overwrite::no); }

void Quark::save(const std::string& path, Overwrite overwrite) const {
  detail::guarded([&] { detail::save_vectors(state(), path, overwrite); });
}

Extents Quark::lattice() const { return state().geometry().extents(); }

int Quark::spins() const { return state().type().spins; }

double Quark::norm() const {
  if (state().norm >= 0) return state().norm;
  // Squares that leave the range of a double need the host's scaling.
  const double square = state().maker() ? dot(*this).real() : 0;
  return state().norm = square > 1e-280 && std::isfinite(square)
                            ? std::sqrt(square)
                            : detail::guarded([&] { return state().host()->norm(); });
}

Complex Quark::at(const Site& site, int spin, int colour) const {
  return detail::guarded([&] { return checked_component(*state().host(), site, spin, colour); });
}

std::vector<Complex> Quark::components() const {
  return detail::guarded([&] {
    std::vector<Complex> values(state().geometry().volume() * state().type().components());
    copy_to(values);
    return values;
  });
}

void Quark::copy_to(std::span<Complex> components) const {
  detail::guarded([&] { detail::to_array(state(), components); });
}

Quark Quark::smeared(const GaugeField& gauge, const Wuppertal& smearing,
                     const Options& options) const {
  return detail::guarded(
      [&] { return Quark(detail::smeared_vectors(state(), gauge, smearing, options)); });
}

// The sums of an Update would have only the range of single precision.
Complex Quark::dot(const Quark& other) const {
  const std::vector<Complex> slices = dot_by_time(other);
  return std::reduce(slices.begin(), slices.end());
}

std::vector<Complex> Quark::dot_by_time(const Quark& other, std::string_view gamma,
                                        const Momentum& momentum) const {
  return detail::beside(state(), other.state(),
                        [&](const auto& /*place*/, wcg::Backend& backend, const wcg::Field& own,
                            const wcg::Field& others) {
                          if (spins() == 1 && gamma != "1")
                            throw wcg::InputError("staggered quarks have no gamma matrices");
                          return wcg::MesonTraces(backend, others, own, {}, {momentum})
                              .of_vectors(wcg::gamma_named(gamma));
                        });
}

Quark operator+(const Quark& a, const Quark& b) { return combination(1, a, 1, b); }

Quark operator-(const Quark& a, const Quark& b) { return combination(1, a, -1, b); }

Quark operator*(Complex factor, const Quark& quark) { return combination(factor, quark, 0, quark); }

}  // namespace wilsoncg
