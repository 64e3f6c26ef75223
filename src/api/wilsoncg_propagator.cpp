#include "api/wilsoncg_vectors.h"
#include "measure/mesons.h"
#include "measure/nucleon.h"
#include "measure/quark_ends.h"
#include "measure/sequential_source.h"
#include "measure/usual_mesons.h"

namespace wilsoncg {
namespace {

/// Holds the columns that `make` returns.
template <typename Make>
Propagator propagator_from(const Site& origin, const Make& make) {
  return detail::guarded([&] {
    const auto columns = std::make_shared<const detail::QuarkState>(make());
    detail::site_inside(columns->geometry(), origin);
    return Propagator(
        detail::shared<detail::PropagatorState>({columns, origin, detail::result_of({})}));
  });
}

/// What work(place, its back end, a's columns, b's) returns, if they belong together.
template <typename Work>
auto contracted(const Propagator& a, const Propagator& b, const Work& work) {
  for (const Result& result : {a.result(), b.result()}) {
    if (!result.converged())
      throw Error(Error::Kind::numerical, "the propagator did not converge: " + result.failure());
  }
  if (a.origin() != b.origin())
    throw Error(Error::Kind::input, "the two propagators start from different places");
  return detail::beside(*a.state().columns, *b.state().columns, work);
}

std::vector<double> usual_meson(const Propagator& propagator, wcg::Channel channel) {
  return contracted(
      propagator, propagator,
      [&](const auto& /*place*/, wcg::Backend& backend, const wcg::Field& quark,
          const wcg::Field& antiquark) {
        return wcg::usual_mesons(backend, quark, antiquark, propagator.origin()).at(channel);
      });
}

}  // namespace

Propagator Propagator::point(const Extents& lattice, int spins, const Site& site) {
  return propagator_from(
      site, [&] { return detail::source_vectors({.position = site}, lattice, spins); });
}

Propagator Propagator::wall(const Extents& lattice, int spins, int time) {
  const wcg::Source wall{wcg::Source::Kind::wall, {0, 0, 0, time}};
  return propagator_from(wall.position,
                         [&] { return detail::source_vectors(wall, lattice, spins); });
}

Propagator Propagator::stochastic_wall(const Extents& lattice, int spins, int time, Noise kind,
                                       std::uint64_t seed) {
  const wcg::Source wall{
      kind == Noise::z2 ? wcg::Source::Kind::z2 : wcg::Source::Kind::z4, {0, 0, 0, time}, "", true};
  return propagator_from(wall.position, [&] {
    if (kind != Noise::z2 && kind != Noise::z4)
      throw wcg::InputError("a stochastic wall is of Z2 or Z4 noise");
    detail::require_spins(spins);
    const wcg::Geometry geometry(lattice);
    wall.require_inside(geometry);
    return stochastic_wall_sources(detail::Place::host()->context().host(geometry), wall, seed,
                                   spins);
  });
}

Propagator Propagator::from_components(const Extents& lattice, int spins,
                                       std::span<const Complex> components, const Site& origin) {
  return propagator_from(
      origin, [&] { return detail::from_array(lattice, spins, spins * wcg::colours, components); });
}

Propagator Propagator::load(const std::string& path, const Extents& lattice, int spins,
                            const Site& origin) {
  return propagator_from(
      origin, [&] { return detail::load_vectors(path, lattice, spins, spins * wcg::colours); });
}

void Propagator::save(const std::string& path, Overwrite overwrite) const {
  detail::guarded([&] { detail::save_vectors(*state().columns, path, overwrite); });
}

Extents Propagator::lattice() const { return state().columns->geometry().extents(); }

int Propagator::spins() const { return state().columns->type().spins; }

Site Propagator::origin() const { return state().origin; }

void Propagator::copy_to(std::span<Complex> components) const {
  detail::guarded([&] { detail::to_array(*state().columns, components); });
}

Result Propagator::result() const { return state().result; }

Quark Propagator::column(int spin, int colour) const {
  return detail::guarded([&] {
    detail::require_index(spin, spins(), "a spin");
    detail::require_index(colour, wcg::colours, "a colour");
    return detail::holding<Quark>(state().columns->host()->slice(wcg::colours * spin + colour));
  });
}

Propagator Propagator::midpoint() const {
  if (!state().midpoint)
    throw Error(Error::Kind::input,
                "only a propagator that was solved for with domain walls has a midpoint");
  return Propagator(detail::shared<detail::PropagatorState>(
      {state().midpoint, origin(), result(), state().action}));
}

Propagator Propagator::smeared(const GaugeField& gauge, const Wuppertal& smearing,
                               const Options& options) const {
  return detail::guarded([&] {
    detail::PropagatorState next = state();
    next.columns = detail::smeared_vectors(*next.columns, gauge, smearing, options);
    return Propagator(detail::shared(std::move(next)));
  });
}

Propagator Propagator::sequential_source(int time, std::string_view gamma,
                                         const Momentum& momentum) const {
  detail::require_index(time, lattice()[wcg::time_direction], "t");
  const auto steps = wcg::phases_of_one_step(momentum, lattice());
  Complex from_origin = 1;
  for (int i = 0; i < wcg::time_direction; ++i) from_origin *= std::pow(steps[i], -origin()[i]);
  const auto make = [&](const auto& place, wcg::Backend& backend, const wcg::Field& columns,
                        const wcg::Field& /*again*/) {
    auto source = wcg::sequential_source(backend, columns, time, wcg::gamma_named(gamma), momentum);
    for (const wcg::Parity parity : wcg::both_parities) {
      wcg::Field* const part = &source->part(parity);
      if (from_origin != 1.0) backend.apply({.result = part, .terms = {{from_origin, part}}});
    }
    return std::make_shared<const detail::QuarkState>(place, std::move(source));
  };
  return Propagator(detail::shared<detail::PropagatorState>(
      {contracted(*this, *this, make), origin(), detail::result_of({})}));
}

std::vector<double> Propagator::pion() const { return usual_meson(*this, wcg::Channel::pion); }

std::vector<double> Propagator::rho() const { return usual_meson(*this, wcg::Channel::rho); }

std::vector<double> Propagator::nucleon(const std::optional<Propagator>& down,
                                        std::optional<Boundary> boundary) const {
  const int time = origin()[wcg::time_direction];
  const auto contract = [&](const auto& /*place*/, wcg::Backend& backend, const wcg::Field& u,
                            const wcg::Field& d) {
    if (!state().action && !boundary && time != 0)
      throw wcg::InputError(
          "this propagator does not know its action, so the nucleon needs its `boundary`");
    wcg::Action action = state().action.value_or(wcg::Action());
    if (boundary) action.boundary = detail::internal_choice<wcg::Boundary>(*boundary, "a boundary");
    if (action.mu != 0 && !down)
      throw wcg::InputError(
          "with a twisted mass, the nucleon needs the d quark's propagator, at -mu");
    return contract_nucleon(backend, u, d, time, action);
  };
  return contracted(*this, down.value_or(*this), contract);
}

std::vector<Complex> Propagator::meson(std::string_view gamma, const Momentum& momentum,
                                       const std::optional<Propagator>& antiquark,
                                       std::optional<std::string_view> source_gamma) const {
  return contracted(
      *this, antiquark.value_or(*this),
      [&](const auto& /*place*/, wcg::Backend& backend, const wcg::Field& quark,
          const wcg::Field& other) {
        wcg::MesonTraces traces(backend, quark, other, origin(), {momentum});
        const wcg::SpinMatrix sink = wcg::gamma5() * wcg::gamma_named(gamma);
        const wcg::SpinMatrix source =
            wcg::gamma5() * wcg::gamma_named(source_gamma.value_or(gamma));
        if (spins() == 4) return traces.of_propagators(sink, source);
        if (sink.isIdentity() && source.isIdentity()) return traces.of_vectors();
        throw wcg::InputError("of staggered quarks, the only such meson is the pion, g5");
      });
}

}  // namespace wilsoncg
