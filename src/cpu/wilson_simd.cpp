// The Wilson hopping term with spin projection, on vectors of four doubles: two spins of a colour.

#include "cpu/simd.h"

namespace wcg::cpu {
namespace {

using SpinPair = Quad;

/// The upper and the lower spins of each colour, as a HostField stores them.
struct PackedSpinor {
  std::array<SpinPair, 2 * colours> pairs;
};

constexpr int spinor_size = sizeof(PackedSpinor) / sizeof(Complex);

[[gnu::always_inline]] inline SpinPair load_pair(const Complex* spinor, int pair) {
  SpinPair value;
  std::memcpy(&value, static_cast<const void*>(spinor + 2 * pair), sizeof value);
  return value;
}

[[gnu::always_inline]] inline SpinPair times_i(const SpinPair& s) {
  return SpinPair{s[1], s[0], s[3], s[2]} * SpinPair{-1, 1, -1, 1};
}

/// sign * E_mu s, where g_mu = [0, E_mu; E_mu^dagger, 0].
template <int Mu>
[[gnu::always_inline]] inline SpinPair spin_block(double sign, const SpinPair& s) {
  if (Mu == 0) return sign * SpinPair{-1, 1, -1, 1} * SpinPair{s[3], s[2], s[1], s[0]};
  if (Mu == 1) return sign * SpinPair{-1, -1, 1, 1} * SpinPair{s[2], s[3], s[0], s[1]};
  if (Mu == 2) return sign * SpinPair{-1, 1, 1, -1} * SpinPair{s[1], s[0], s[3], s[2]};
  return sign * s;
}

/// Adds (1 -+ g_mu) U psi from one step forwards or backwards.
template <int Mu, int Step, typename StoredLink>
[[gnu::always_inline]] inline void add_hop(PackedSpinor& sum, const Hop& hop, double dagger,
                                           const StoredLink* links, const Complex* vectors) {
  const Complex* psi = vectors + spinor_size * hop.half_offset;
  prefetch_for_later<Mu, Step, spinor_size>(links, links[hop.link_offset], psi);
  LinkBuffer buffer;
  const double* u = reals_of(links[hop.link_offset], buffer);
  const double sign = -Step * dagger;

  std::array<SpinPair, colours> h{};
  // Unrolled early, the loops here and below let the sum stay in registers.
#pragma GCC unroll 3
  for (int c = 0; c < colours; ++c) {
    h[c] = load_pair(psi, 2 * c) + spin_block<Mu>(sign, load_pair(psi, 2 * c + 1));
    if (Mu == time_direction) h[c] *= hop.sign;
  }
#pragma GCC unroll 3
  for (int c = 0; c < colours; ++c) {
    const double* u0 = element<Step>(u, c, 0);
    const double* u1 = element<Step>(u, c, 1);
    const double* u2 = element<Step>(u, c, 2);
    const SpinPair real = u0[0] * h[0] + u1[0] * h[1] + u2[0] * h[2];
    const SpinPair imaginary = times_i(u0[1] * h[0] + u1[1] * h[1] + u2[1] * h[2]);
    const SpinPair carried = Step > 0 ? real + imaginary : real - imaginary;
    sum.pairs[2 * c] += carried;
    // E_mu^dagger is -E_mu in space and E_mu in time.
    sum.pairs[2 * c + 1] += spin_block<Mu>(Mu == time_direction ? sign : -sign, carried);
  }
}

template <typename StoredLink>
[[gnu::always_inline]] inline void rows_with(const DiracTerms& terms, const Rows& rows,
                                             const StoredLink* all_links, const Complex* neighbours,
                                             Complex* out) {
  const double dagger = rows.adjoint ? -1 : 1;
  for_each_row<1>(
      terms, rows, [&](Index row, const Site& x, const Hops& hops) __attribute__((always_inline)) {
        const StoredLink* links = all_links + dimensions * x.index;
        const Complex* vectors = neighbours + spinor_size * row;
        PackedSpinor sum{};
        add_hop<0, +1>(sum, hops.ahead[0], dagger, links, vectors);
        add_hop<0, -1>(sum, hops.behind[0], dagger, links, vectors);
        add_hop<1, +1>(sum, hops.ahead[1], dagger, links, vectors);
        add_hop<1, -1>(sum, hops.behind[1], dagger, links, vectors);
        add_hop<2, +1>(sum, hops.ahead[2], dagger, links, vectors);
        add_hop<2, -1>(sum, hops.behind[2], dagger, links, vectors);
        add_hop<3, +1>(sum, hops.ahead[3], dagger, links, vectors);
        add_hop<3, -1>(sum, hops.behind[3], dagger, links, vectors);
#pragma GCC unroll 6
        for (int n = 0; n < 2 * colours; ++n) {
          const SpinPair pair = sum.pairs[n];
          std::memcpy(static_cast<void*>(out), &pair, sizeof pair);
          out += 2;
        }
      });
}

[[gnu::always_inline]] inline void wilson_rows(const DiracTerms& terms, const Rows& rows,
                                               const Complex* neighbours, Complex* out) {
  if (terms.storage.single_links) {
    rows_with(terms, rows, links_of<SingleLink>(terms.links), neighbours, out);
  } else {
    rows_with(terms, rows, links_of(terms.links), neighbours, out);
  }
}

}  // namespace

Hopping* vectorised_wilson_hopping(HoppingCode code) { return compiled_for<wilson_rows>(code); }

}  // namespace wcg::cpu
