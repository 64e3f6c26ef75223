// M = 1 - kappa H, with
// H psi(x) = sum_mu (1 - g_mu) U_mu(x) psi(x + mu) + (1 + g_mu) U_mu(x - mu)^dagger psi(x - mu).

#include "cpu/reference_operator.h"
#include "lattice/gamma.h"

namespace wcg::cpu {

void wilson_hopping(const DiracTerms& terms, const Rows& rows, const Complex* neighbours,
                    Complex* out) {
  const Geometry& geometry = terms.geometry();
  const auto psi = [&](const Site& site) {
    return Eigen::Map<const Spinor>(neighbours + Spinor::SizeAtCompileTime * site.half_index());
  };
  const double dagger = rows.adjoint ? -1 : 1;

  for (Index row = rows.begin; row < rows.end; ++row, out += Spinor::SizeAtCompileTime) {
    const Site x = geometry.site(rows.parity, row);
    Spinor sum = Spinor::Zero();
    for (int mu = 0; mu < dimensions; ++mu) {
      const Site ahead = geometry.neighbour(x, mu, +1);
      const Site behind = geometry.neighbour(x, mu, -1);
      const Spinor forward = psi(ahead) * link_at(terms.links, x, mu).transpose();
      const Spinor backward = psi(behind) * link_at(terms.links, behind, mu).conjugate();
      sum += boundary_sign(terms, x, mu, +1) * (forward - dagger * (gamma(mu) * forward));
      sum += boundary_sign(terms, x, mu, -1) * (backward + dagger * (gamma(mu) * backward));
    }
    Eigen::Map<Spinor>{out} = sum;
  }
}

void unit_diagonal(const DiracTerms& /*terms*/, const Rows& /*rows*/, Complex* /*vectors*/) {}

}  // namespace wcg::cpu
