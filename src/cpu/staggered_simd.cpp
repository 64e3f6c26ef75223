// The staggered hopping terms on vectors of four doubles: the four real products that make up a
// complex one. They are summed over all directions, and only then combined.

#include "cpu/simd.h"

namespace wcg::cpu {
namespace {

/// For each colour, the sum of (Re u Re v, Im u Re v, Re u Im v, Im u Im v) over links u and
/// vectors v.
using Products = std::array<Quad, colours>;

/// Of U psi from ahead, or of the transpose of U times psi from behind.
template <int Mu, int Step, typename StoredLink>
[[gnu::always_inline]] inline void add_products(Products& sum, const Hop& hop, double phase,
                                                const StoredLink* links, const Complex* vectors) {
  const Complex* psi = vectors + colours * hop.half_offset;
  prefetch_for_later<Mu, Step, colours>(links, links[hop.link_offset], psi);
  LinkBuffer buffer;
  const double* u = reals_of(links[hop.link_offset], buffer);
  const double sign = Mu == time_direction ? phase * hop.sign : phase;
  for (int c = 0; c < colours; ++c) {
    const Quad v = sign * Quad{psi[c].real(), psi[c].real(), psi[c].imag(), psi[c].imag()};
    for (int row = 0; row < colours; ++row) {
      const double* e = element<Step>(u, row, c);
      sum[row] += Quad{e[0], e[1], e[0], e[1]} * v;
    }
  }
}

template <int Mu, typename StoredLink>
[[gnu::always_inline]] inline void add_direction(Products& ahead, Products& behind, double& phase,
                                                 const Site& x, const Hops& hops,
                                                 const StoredLink* links, const Complex* vectors) {
  add_products<Mu, +1>(ahead, hops.ahead[Mu], phase, links, vectors);
  add_products<Mu, -1>(behind, hops.behind[Mu], phase, links, vectors);
  if (x.x[Mu] % 2 == 1) phase = -phase;
}

template <int Steps, typename StoredLink>
[[gnu::always_inline]] inline void add_difference(const DiracTerms& terms, const Rows& rows,
                                                  const StoredLink* all_links,
                                                  const Complex* neighbours, Complex* out) {
  for_each_row<Steps>(
      terms, rows, [&](Index row, const Site& x, const Hops& hops) __attribute__((always_inline)) {
        const StoredLink* links = all_links + dimensions * x.index;
        const Complex* vectors = neighbours + colours * row;
        Products ahead{};
        Products behind{};
        double phase = rows.adjoint ? -1 : 1;
        add_direction<0>(ahead, behind, phase, x, hops, links, vectors);
        add_direction<1>(ahead, behind, phase, x, hops, links, vectors);
        add_direction<2>(ahead, behind, phase, x, hops, links, vectors);
        add_direction<3>(ahead, behind, phase, x, hops, links, vectors);
        for (int c = 0; c < colours; ++c) {
          // The links from behind are conjugated, and their sum is subtracted.
          const Quad sum = ahead[c] + Quad{-1, 1, -1, 1} * behind[c];
          *out++ += Complex(sum[0] - sum[3], sum[1] + sum[2]);
        }
      });
}

[[gnu::always_inline]] inline void staggered_rows(const DiracTerms& terms, const Rows& rows,
                                                  const Complex* neighbours, Complex* out) {
  std::fill_n(out, colours * (rows.end - rows.begin), 0);
  if (terms.storage.single_links) {
    add_difference<1>(terms, rows, links_of<SingleLink>(terms.links), neighbours, out);
  } else {
    add_difference<1>(terms, rows, links_of(terms.links), neighbours, out);
  }
}

[[gnu::always_inline]] inline void hisq_rows(const DiracTerms& terms, const Rows& rows,
                                             const Complex* neighbours, Complex* out) {
  std::fill_n(out, colours * (rows.end - rows.begin), 0);
  add_difference<1>(terms, rows, links_of(terms.links), neighbours, out);
  add_difference<3>(terms, rows, links_of(terms.long_links), neighbours, out);
}

}  // namespace

Hopping* vectorised_staggered_hopping(HoppingCode code) {
  return compiled_for<staggered_rows>(code);
}

Hopping* vectorised_hisq_hopping(HoppingCode code) { return compiled_for<hisq_rows>(code); }

}  // namespace wcg::cpu
