// M psi(x) = mass psi(x)
//          + 1/2 sum_mu eta_mu(x) [U_mu(x) psi(x + mu) - U_mu(x - mu)^dagger psi(x - mu)].
// HISQ takes fat links for U, and adds the same term with long links and three steps.

#include "cpu/reference_operator.h"
#include "lattice/eigen_views.h"

namespace wcg::cpu {
namespace {

void add_derivative(const DiracTerms& terms, const Rows& rows, const Field* links, int steps,
                    const Complex* neighbours, Complex* out) {
  const Geometry& geometry = terms.geometry();
  const auto psi = [&](const Site& site) {
    return Eigen::Map<const ColourVector>(neighbours + colours * site.half_index());
  };

  for (Index row = rows.begin; row < rows.end; ++row, out += colours) {
    const Site x = geometry.site(rows.parity, row);
    ColourVector sum = ColourVector::Zero();
    double eta = rows.adjoint ? -1 : 1;
    for (int mu = 0; mu < dimensions; ++mu) {
      const Site ahead = geometry.neighbour(x, mu, +steps);
      const Site behind = geometry.neighbour(x, mu, -steps);
      const ColourVector forward = link_at(links, x, mu) * psi(ahead);
      const ColourVector backward = link_at(links, behind, mu).adjoint() * psi(behind);
      sum += eta * boundary_sign(terms, x, mu, +steps) * forward -
             eta * boundary_sign(terms, x, mu, -steps) * backward;
      if (x.x[mu] % 2 == 1) eta = -eta;
    }
    Eigen::Map<ColourVector>{out} += sum;
  }
}

std::span<Complex> staggered_values(const Rows& rows, Complex* vectors) {
  return {vectors, static_cast<std::size_t>(colours * (rows.end - rows.begin))};
}

}  // namespace

void staggered_hopping(const DiracTerms& terms, const Rows& rows, const Complex* neighbours,
                       Complex* out) {
  std::ranges::fill(staggered_values(rows, out), 0);
  add_derivative(terms, rows, terms.links, 1, neighbours, out);
}

void hisq_hopping(const DiracTerms& terms, const Rows& rows, const Complex* neighbours,
                  Complex* out) {
  std::ranges::fill(staggered_values(rows, out), 0);
  add_derivative(terms, rows, terms.links, 1, neighbours, out);
  add_derivative(terms, rows, terms.long_links, 3, neighbours, out);
}

void mass_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  for (Complex& value : staggered_values(rows, vectors)) value *= terms.action.mass;
}

void inverse_mass_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  for (Complex& value : staggered_values(rows, vectors)) value /= terms.action.mass;
}

}  // namespace wcg::cpu
