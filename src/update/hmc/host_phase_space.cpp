#include "update/hmc/host_phase_space.h"

#include <numbers>

#include "lattice/gamma.h"
#include "lattice/gauge_observables.h"
#include "lattice/lattice_sums.h"
#include "lattice/site_random.h"
#include "update/staples.h"
#include "update/su3.h"

namespace wcg::update {
namespace {

// Box and Muller's method rejects nothing, so a shader stays in step with it.
Complex box_muller(SiteRandom& random) {
  const double radius = std::sqrt(-std::log(random.uniform()));
  return std::polar(radius, random.bits() * (0x1p-31 * std::numbers::pi));
}

/// The sum over spins of (G far) near^dagger, where G is what multiplies U_mu(x) in the hopping
/// term, or for a `dagger` of -1 in its adjoint.
ColourMatrix hop_outer_product(const Action& action, const Site& x, int mu, double dagger,
                               const Complex* near, const Complex* far) {
  if (action.is_staggered()) {
    int steps_before = 0;
    for (int nu = 0; nu < mu; ++nu) steps_before += x.x[nu];
    const double eta = steps_before % 2 == 0 ? dagger : -dagger;
    return eta * Eigen::Map<const ColourVector>(far) *
           Eigen::Map<const ColourVector>(near).adjoint();
  }
  const Spinor psi = Eigen::Map<const Spinor>(far);
  const Spinor projected = psi - dagger * (gamma(mu) * psi);
  return projected.transpose() * Eigen::Map<const Spinor>(near).conjugate();
}

}  // namespace

Link momentum_from(Complex p01, Complex p02, Complex p12, double p00, double p11) {
  constexpr Complex i(0, 1);
  return {i * p00, p01, p02, -conj(p01), i * p11, p12, -conj(p02), -conj(p12), -i * (p00 + p11)};
}

HostPhaseSpace::HostPhaseSpace(const Geometry& geometry)
    : backend_(geometry),
      gauge_(std::make_shared<GaugeField>(geometry)),
      momenta_(geometry),
      quarks_{&backend_, {}, gauge_} {}

void HostPhaseSpace::refresh_momenta(const RandomStream& stream) {
  parallel_for(momenta_.geometry().volume(), [&](Index site) {
    SiteRandom random(stream, momenta_.geometry().global_index(site));
    for (int mu = 0; mu < dimensions; ++mu) {
      std::array<Complex, 4> g;
      for (Complex& each : g) each = box_muller(random);
      const double eighth = g[3].imag() * std::numbers::inv_sqrt3;
      momenta_.link(site, mu) =
          momentum_from(g[0], g[1], g[2], eighth + g[3].real(), eighth - g[3].real());
    }
  });
}

void HostPhaseSpace::kick_by_plaquettes(double coefficient) {
  const Geometry& geometry = gauge_->geometry();
  parallel_for(geometry.volume(), [&](Index site) {
    for (int mu = 0; mu < dimensions; ++mu) {
      const ColourMatrix loops =
          matrix(gauge_->link(site, mu)) * staple_sum(*gauge_, geometry.site(site), mu);
      matrix(momenta_.link(site, mu)) -= coefficient / colours * algebra_part(loops);
    }
  });
}

// A link that leaves a site of `right` enters as its adjoint, so there the two fields trade places.
void HostPhaseSpace::kick_by_hopping(const Action& action, double coefficient,
                                     const Bilinear& bilinear) {
  const Geometry& geometry = gauge_->geometry();
  const auto& left = dynamic_cast<const HostField&>(*bilinear.left);
  const auto& right = dynamic_cast<const HostField&>(*bilinear.right);
  left.refresh_ghosts(geometry, bilinear.parity, 1);
  right.refresh_ghosts(geometry, opposite(bilinear.parity), 1);
  parallel_for(geometry.volume(), [&](Index site) {
    const Site x = geometry.site(site);
    const bool at_left = x.parity() == bilinear.parity;
    const Complex* near =
        at_left ? left.site(x.half_index()) : right.site(x.half_index(), bilinear.right_source);
    for (int mu = 0; mu < dimensions; ++mu) {
      const Index ahead = geometry.neighbour(x, mu, 1).half_index();
      const Complex* far = at_left ? right.site(ahead, bilinear.right_source) : left.site(ahead);
      const double sign = geometry.crosses_time_boundary(x, mu, 1) ? action.boundary_sign() : 1;
      const ColourMatrix loop = matrix(gauge_->link(site, mu)) *
                                hop_outer_product(action, x, mu, at_left ? 1 : -1, near, far);
      matrix(momenta_.link(site, mu)) += coefficient * sign * algebra_part(loop);
    }
  });
}

void HostPhaseSpace::fill_with_noise(Field& field, Parity parity, const RandomStream& stream) {
  auto& noise = dynamic_cast<HostField&>(field);
  const Geometry& geometry = gauge_->geometry();
  parallel_for(noise.sites(), [&](Index half_index) {
    SiteRandom random(stream, geometry.global(geometry.site(parity, half_index)).index);
    for (Complex& value : std::span(noise.site(half_index), noise.shape().components())) {
      value = box_muller(random);
    }
  });
}

// Links from single precision are made unitary; those of an earlier run here keep every bit.
void HostPhaseSpace::load_links(const GaugeField& gauge) {
  constexpr double rounding = 1e-13;
  parallel_for(std::ssize(gauge.links()), [&](Index i) {
    Link& u = gauge_->links()[i] = gauge.links()[i];
    if (unitarity_defect(u) > rounding) reunitarize(u);
  });
}

void HostPhaseSpace::move_links(double time) {
  parallel_for(std::ssize(gauge_->links()), [&](Index i) {
    Link& u = gauge_->links()[i];
    matrix(u) = exponential(time * matrix(momenta_.links()[i])) * matrix(u);
    reunitarize(u);
  });
  gauge_->refresh_ghosts();
}

GaugeMeasurement HostPhaseSpace::measure() {
  const double squares = over_links(momenta_.geometry()).sum([&](Index i) {
    return matrix(momenta_.links()[i]).squaredNorm();
  });
  return {squares / 2, plaquette(*gauge_).mean(), polyakov_loop(*gauge_)};
}

}  // namespace wcg::update
