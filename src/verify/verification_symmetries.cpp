// Checks that need no second implementation of the operator.

#include <numbers>

#include "gauge/gauge_transformation.h"
#include "lattice/gamma.h"
#include "lattice/lattice_sums.h"
#include "verify/verification.h"

namespace wcg {
namespace {

using FourMomentum = std::array<double, dimensions>;

/// For staggered quarks the sign of the site's parity takes the place of gamma5.
QuarkField times_gamma5(QuarkField field) {
  parallel_for(field.geometry().volume(), [&](Index index) {
    const Site site = field.geometry().site(index);
    if (field.spins() == 4) {
      Eigen::Map<Spinor> psi(field.at(site));
      psi = gamma5() * Spinor(psi);
    } else if (site.parity() == Parity::odd) {
      Eigen::Map<ColourVector>(field.at(site)) *= -1;
    }
  });
  return field;
}

/// One that the boundary conditions allow, different in each direction.
FourMomentum sample_momentum(const Geometry& geometry, Boundary boundary) {
  const FourMomentum waves{1, -1, 1, boundary == Boundary::antiperiodic ? 1.5 : 1};
  FourMomentum p{};
  for (int mu = 0; mu < dimensions; ++mu)
    p[mu] = 2 * std::numbers::pi * waves[mu] / geometry.lattice()[mu];
  return p;
}

/// exp(i p x) times the value that `field` has at the origin.
QuarkField plane_wave(const QuarkField& field, const FourMomentum& p) {
  QuarkField wave(field.geometry(), field.spins());
  std::array<Complex, 4 * colours> at_origin{};
  std::copy_n(field.half(Parity::even).site(0), field.type().components(), at_origin.begin());
  at_origin = field.geometry().ranks().first(at_origin);
  parallel_for(field.geometry().volume(), [&](Index index) {
    const Site site = field.geometry().site(index);
    double angle = 0;
    for (int mu = 0; mu < dimensions; ++mu) angle += p[mu] * field.geometry().global(site).x[mu];
    for (int i = 0; i < field.type().components(); ++i) {
      wave.at(site)[i] = std::polar(1.0, angle) * at_origin[i];
    }
  });
  return wave;
}

SpinMatrix free_wilson(const Action& action, const FourMomentum& p) {
  SpinMatrix m = SpinMatrix::Identity() + Complex(0, action.twist()) * gamma5();
  for (int mu = 0; mu < dimensions; ++mu) {
    m -= 2 * action.kappa * (mu == time_direction ? 1 : action.nu / action.xi0) *
         (std::cos(p[mu]) * SpinMatrix::Identity() - Complex(0, std::sin(p[mu])) * gamma(mu));
  }
  return m;
}

Complex free_staggered(const Action& action, const FourMomentum& p, const Site& site) {
  Complex m = action.mass;
  int steps_before = 0;
  for (int mu = 0; mu < dimensions; steps_before += site.x[mu++]) {
    const double naik = action.traits().smeared ? 1 + action.naik_epsilon : 0;
    const double derivative = (1 + naik / 8) * std::sin(p[mu]) - naik * std::sin(3 * p[mu]) / 24;
    m += Complex(0, steps_before % 2 == 0 ? derivative : -derivative);
  }
  return m;
}

QuarkField free_operator_on(QuarkField wave, const Action& action, FourMomentum p) {
  for (int i = 0; i < time_direction; ++i)
    p[i] += std::numbers::pi * action.theta[i] / wave.geometry().lattice()[i];
  const SpinMatrix wilson = free_wilson(action, p);
  parallel_for(wave.geometry().volume(), [&](Index index) {
    const Site site = wave.geometry().site(index);
    if (action.is_staggered()) {
      Eigen::Map<ColourVector>(wave.at(site)) *= free_staggered(action, p, site);
    } else {
      Eigen::Map<Spinor> psi(wave.at(site));
      psi = wilson * Spinor(psi);
    }
  });
  return wave;
}

/// a^dagger b
Complex product_of(const QuarkField& a, const QuarkField& b) {
  Complex sum = 0;
  for (const Parity parity : both_parities) {
    const auto left = a.half(parity).values();
    const auto right = b.half(parity).values();
    sum += over_half(a.geometry(), a.type().components()).sum([&](Index i) {
      return std::conj(left[i]) * right[i];
    });
  }
  return sum;
}

}  // namespace

void Verification::check_symmetries(const Quarks& quarks, const Storage& storage) {
  const auto apply = [&](const Quarks& which, const QuarkField& x) {
    return which.on(backend_, storage).times(x);
  };
  const auto shared = [](GaugeField gauge) {
    return std::make_shared<GaugeField>(std::move(gauge));
  };
  const QuarkField x = noise(quarks.action);

  // g5 M(mu) = (g5 M(-mu))^dagger, as products: a shader's own adjoint would agree whatever it did.
  Quarks mirrored = quarks;
  mirrored.action.mu = -quarks.action.mu;
  const QuarkField y = noise(quarks.action);
  const QuarkField image = times_gamma5(apply(quarks, x));
  const Complex miss = product_of(y, image) - product_of(times_gamma5(apply(mirrored, y)), x);
  record(quarks, "gamma5-hermiticity", storage, std::abs(miss) / (y.norm() * image.norm()));

  const GaugeTransformation g(quarks.gauge->geometry(), seed_++);
  record(quarks, "gauge covariance", storage,
         relative_difference(apply({shared(g(*quarks.gauge)), quarks.action}, g(x)),
                             g(apply(quarks, x))));

  Quarks free{shared(GaugeField::unit(backend_.geometry())), quarks.action};
  for (const Boundary boundary : {Boundary::antiperiodic, Boundary::periodic}) {
    free.action.boundary = boundary;
    const FourMomentum p = sample_momentum(quarks.gauge->geometry(), boundary);
    const QuarkField wave = plane_wave(x, p);
    record(quarks, name(boundary) + " plane wave", storage,
           relative_difference(apply(free, wave), free_operator_on(wave, free.action, p)));
  }
}

}  // namespace wcg
