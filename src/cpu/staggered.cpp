// M psi(x) = mass psi(x)
//          + 1/2 sum_mu eta_mu(x) [U_mu(x) psi(x + mu) - U_mu(x - mu)^dagger psi(x - mu)].
// HISQ takes fat links for U, and adds the same term with long links and three steps.

#include "cpu/twin.h"
#include "lattice/eigen_views.h"

namespace wcg::cpu {
namespace {

void add_derivative(const DiracData& data, const Rows& rows, const GaugeField& links, int steps,
                    const Complex* neighbours, Complex* out) {
  const Geometry& geometry = data.geometry();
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
      const ColourVector forward = matrix(links.link(x.index, mu)) * psi(ahead);
      const ColourVector backward = matrix(links.link(behind.index, mu)).adjoint() * psi(behind);
      sum += eta * boundary_sign(data, x, mu, +steps) * forward -
             eta * boundary_sign(data, x, mu, -steps) * backward;
      if (x.x[mu] % 2 == 1) eta = -eta;
    }
    Eigen::Map<ColourVector>{out} += sum;
  }
}

std::span<Complex> staggered_values(const Rows& rows, Complex* vectors) {
  return {vectors, static_cast<std::size_t>(colours * (rows.end - rows.begin))};
}

}  // namespace

void staggered_hopping(const DiracData& data, const Rows& rows, const Complex* neighbours,
                       Complex* out) {
  std::ranges::fill(staggered_values(rows, out), 0);
  add_derivative(data, rows, *data.gauge, 1, neighbours, out);
}

void hisq_hopping(const DiracData& data, const Rows& rows, const Complex* neighbours,
                  Complex* out) {
  std::ranges::fill(staggered_values(rows, out), 0);
  add_derivative(data, rows, *data.fat_links, 1, neighbours, out);
  add_derivative(data, rows, *data.long_links, 3, neighbours, out);
}

void mass_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  for (Complex& value : staggered_values(rows, vectors)) value *= data.action.mass;
}

void inverse_mass_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  for (Complex& value : staggered_values(rows, vectors)) value /= data.action.mass;
}

}  // namespace wcg::cpu
