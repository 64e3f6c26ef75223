#include "measure/nucleon.h"

#include "core/error.h"
#include "lattice/gamma.h"

namespace wcg {
namespace {

constexpr FieldType propagator_type =
    FieldType::vectors(4, Subset::whole, Precision::double_, 4 * colours);

/// A Wilson propagator at one site: a spin matrix for each colour of the sink, then of the source.
using SitePropagator = std::array<std::array<SpinMatrix, colours>, colours>;

SitePropagator site_propagator(const SiteCall& at, int input) {
  SitePropagator s;
  for (int source = 0; source < 4 * colours; ++source) {
    const Eigen::Map<const Spinor> column(at.vector_in(input, at.x, source));
    for (int a = 0; a < colours; ++a) s[a][source % colours].col(source / colours) = column.col(a);
  }
  return s;
}

/// [C gamma5 m (C gamma5)^dagger]^T
SpinMatrix charge_conjugate(const SpinMatrix& m) {
  static const GammaProduct c_gamma5(gamma(1) * gamma(time_direction) * gamma5());
  return SpinMatrix::NullaryExpr([&](Index j, Index i) {
    return c_gamma5.phases[i] * m(i ^ c_gamma5.flip, j ^ c_gamma5.flip) *
           std::conj(c_gamma5.phases[j]);
  });
}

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

void nucleon_at(SiteCall& at) {
  const SitePropagator u = site_propagator(at, 0);
  SitePropagator d = site_propagator(at, 1);
  for (auto& row : d) {
    for (SpinMatrix& m : row) m = charge_conjugate(m);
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
  std::ranges::copy(std::array<Complex, 4>{sum}, at.vector_out(0, 0));
}

const Kernel nucleon_kernel{.name = "nucleon",
                            .shader = "measure/nucleon.glsl",
                            .on_host = nucleon_at,
                            .domain = Kernel::Domain::sites,
                            .inputs = {{"up", propagator_type}, {"down", propagator_type}},
                            .outputs = {{"density", density_type(1)}},
                            .parameters = {{"colour_terms", 36}},
                            .has_doubles = true};

}  // namespace

Correlator contract_nucleon(Backend& backend, const Field& up, const Field& down, int source_time,
                            const Action& action) {
  const Precision precision = up.type().precision();
  if (up.type() != propagator_type.with(precision) || down.type() != up.type()) {
    throw InputError("the nucleon needs propagators of a Wilson type, with 12 sources each");
  }
  Halves density(backend, density_type(1, precision));
  backend.run(nucleon_kernel, {{&up, &down}, {&density}, {nucleon_kernel.parameters[0].sample}});
  Correlator nucleon = real_part(sum_over_slices(density, {0, 0, 0, source_time}).front());
  for (auto t = nucleon.size() - source_time; t < nucleon.size(); ++t)
    nucleon[t] *= action.boundary_sign();
  return nucleon;
}

Kernels nucleon_kernels() { return {&nucleon_kernel}; }

}  // namespace wcg
