#include "support/free_hadrons.h"

#include <cmath>
#include <complex>
#include <numbers>

namespace wcg::test {
namespace {

using Number = std::complex<double>;
/// Row by row.
using Dirac4 = std::array<Number, 16>;

constexpr Number im(0, 1);

Dirac4 times(const Dirac4& a, const Dirac4& b) {
  Dirac4 product{};
  for (int i = 0; i < 16; ++i) {
    for (int k = 0; k < 4; ++k) product[i] += a[i / 4 * 4 + k] * b[4 * k + i % 4];
  }
  return product;
}

Dirac4 dagger(const Dirac4& a) {
  Dirac4 adjoint;
  for (int i = 0; i < 16; ++i) adjoint[i] = std::conj(a[i % 4 * 4 + i / 4]);
  return adjoint;
}

const Dirac4 unit{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
const std::array<Dirac4, 4> g{Dirac4{0, 0, 0, -im, 0, 0, -im, 0, 0, im, 0, 0, im, 0, 0, 0},
                              Dirac4{0, 0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0},
                              Dirac4{0, 0, -im, 0, 0, 0, 0, im, im, 0, 0, 0, 0, -im, 0, 0},
                              Dirac4{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1}};
const Dirac4 g5 = times(times(g[0], g[1]), times(g[2], g[3]));

/// S(x, 0) for |x_t| < T: a sum over spatial momenta, with the one over frequencies done exactly.
Dirac4 free_quark(const Extents& extents, double kappa, double mu, const Coordinates& x) {
  const Geometry geometry(extents);
  const int period = extents[3];
  Dirac4 s{};
  for (Index mode = 0; mode < geometry.slice_volume(); ++mode) {
    double a = 1 / (2 * kappa);
    double squares = mu * mu;
    double angle = 0;
    std::array<double, 3> sines{};
    for (int i = 0; i < 3; ++i) {
      const double p = 2 * std::numbers::pi * geometry.site(mode).x[i] / extents[i];
      a -= std::cos(p);
      sines[i] = std::sin(p);
      squares += sines[i] * sines[i];
      angle += p * x[i];
    }
    const double energy = std::acosh((1 + a * a + squares) / (2 * a));
    const auto green = [&](int t) {
      return (std::exp(-energy * std::abs(t)) - std::exp(-energy * (period - std::abs(t)))) /
             ((1 + std::exp(-energy * period)) * 2 * a * std::sinh(energy));
    };
    const double now = green(x[3]);
    const double later = green(x[3] + 1);
    const double earlier = green(x[3] - 1);
    const Number wave =
        std::polar(1 / (2 * kappa * static_cast<double>(geometry.slice_volume())), angle);
    for (int n = 0; n < 16; ++n) {
      const Number slash = sines[0] * g[0][n] + sines[1] * g[1][n] + sines[2] * g[2][n];
      s[n] += wave * ((a * now - (later + earlier) / 2) * unit[n] -
                      im * now * (slash + mu * g5[n]) - (later - earlier) / 2 * g[3][n]);
    }
  }
  return s;
}

/// <O(x) O'(0)^dagger> for O = dbar sink u and O' = dbar source u.
double wick_meson(const Dirac4& sink, const Dirac4& source, const Dirac4& up_there,
                  const Dirac4& down_back) {
  const Dirac4 conjugate = times(g[3], times(dagger(source), g[3]));
  const Dirac4 loop = times(times(sink, up_there), times(conjugate, down_back));
  return -3 * (loop[0] + loop[5] + loop[10] + loop[15]).real();
}

/// The two epsilon tensors give 6, and positive parity is the upper two spins.
double wick_nucleon(const Dirac4& u, const Dirac4& d) {
  const Dirac4 cg5 = times(times(g[1], g[3]), g5);
  Number sum = 0;
  for (int sink = 0; sink < 16; ++sink) {
    for (int source = 0; source < 16; ++source) {
      const Number diquark = cg5[sink] * std::conj(cg5[source]) * d[sink % 4 * 4 + source % 4];
      const int a = sink / 4;
      const int b = source / 4;
      for (const int c : {0, 1})
        sum += diquark * (u[4 * a + b] * u[4 * c + c] + u[4 * a + c] * u[4 * c + b]);
    }
  }
  return 6 * sum.real();
}

}  // namespace

NamedCorrelators free_hadrons(const Extents& extents, double kappa, double mu) {
  const Geometry geometry(extents);
  NamedCorrelators correlators;
  for (Index index = 0; index < geometry.volume(); ++index) {
    const Coordinates x = geometry.site(index).x;
    const Dirac4 up = free_quark(extents, kappa, mu, x);
    const Dirac4 back = free_quark(extents, kappa, -mu, {-x[0], -x[1], -x[2], -x[3]});
    const auto add = [&](const char* channel, double term) {
      correlators.try_emplace(channel, extents[3]).first->second[x[3]] += term;
    };
    add("pion", wick_meson(g5, g5, up, back));
    add("scalar", wick_meson(unit, unit, up, back));
    add("a4_pion", wick_meson(times(g[3], g5), g5, up, back));
    for (int i = 0; i < 3; ++i) {
      add("rho", wick_meson(g[i], g[i], up, back) / 3);
      add("axial", wick_meson(times(g[i], g5), times(g[i], g5), up, back) / 3);
    }
    add("nucleon", wick_nucleon(up, free_quark(extents, kappa, -mu, x)));
  }
  return correlators;
}

double largest_deviation(const NamedCorrelators& found, const NamedCorrelators& expected) {
  double largest = 0;
  for (const auto& [channel, values] : expected) {
    for (std::size_t t = 0; t < values.size(); ++t) {
      const double size = std::pow(expected.at("pion")[t], channel == "nucleon" ? 1.5 : 1);
      const double deviation = std::abs(found.at(channel).at(t) - values[t]) / size;
      if (deviation > largest || std::isnan(deviation)) largest = deviation;
    }
  }
  return largest;
}

}  // namespace wcg::test
