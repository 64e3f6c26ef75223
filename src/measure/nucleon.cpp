#include "measure/nucleon.h"

#include "core/error.h"
#include "measure/site_propagator.h"

namespace wcg {
namespace {

/// tr[a b]
Complex trace_of_product(const SpinMatrix& a, const SpinMatrix& b) {
  return a.transpose().cwiseProduct(b).sum();
}

/// epsilon_abc epsilon_a'b'c' d(b, b') u(a, a'), where primes mark the source.
SpinMatrix diquark(const SitePropagator& d, const SitePropagator& u, int c, int c_source) {
  SpinMatrix sum = SpinMatrix::Zero();
  for (const int i : {1, 2}) {
    for (const int j : {1, 2}) {
      const SpinMatrix product = d[(c + 3 - i) % colours][(c_source + 3 - j) % colours] *
                                 u[(c + i) % colours][(c_source + j) % colours];
      sum += (i == j ? 1.0 : -1.0) * product;
    }
  }
  return sum;
}

}  // namespace

Correlator contract_nucleon(const QuarkField& up, const QuarkField& down, int source_time,
                            const Action& action) {
  if (up.type() != FieldType::vectors(4, Subset::whole, Precision::double_, 4 * colours) ||
      down.type() != up.type()) {
    throw InputError("the nucleon needs propagators of a Wilson type, with 12 sources each");
  }
  const SpinMatrix c_gamma5 = gamma(1) * gamma(time_direction) * gamma5();
  const GammaSandwich conjugate(c_gamma5, c_gamma5);
  const auto add_terms = [&](const Site& site, double* sums) {
    const SitePropagator u = site_propagator(up, site);
    SitePropagator d = site_propagator(down, site);
    for (auto& row : d) {
      for (SpinMatrix& m : row) m = conjugate(m).transpose();
    }
    Complex sum = 0;
    for (int c = 0; c < colours; ++c) {
      for (int c_source = 0; c_source < colours; ++c_source) {
        // In this basis gamma_t swaps the upper spins with the lower.
        SpinMatrix projected;
        projected.topRows<2>() = (u[c][c_source].topRows<2>() + u[c][c_source].bottomRows<2>()) / 2;
        projected.bottomRows<2>() = projected.topRows<2>();
        const SpinMatrix q = diquark(d, u, c, c_source);
        sum += q.trace() * projected.trace() + trace_of_product(q, projected);
      }
    }
    const int t = up.geometry().origin()[time_direction] + site.x[time_direction];
    *sums += (t < source_time ? action.boundary_sign() : 1) * sum.real();
  };
  return sum_over_slices(up.geometry(), source_time, 1, add_terms).front();
}

}  // namespace wcg
