#pragma once

#include <cstring>

#include "core/simd.h"
#include "cpu/hopping_code.h"

// What the vectorised hopping terms share. Each has one source, which is inlined into a function
// for every instruction set.
namespace wcg::cpu {

inline constexpr std::size_t line_bytes = 64;

/// Where a hop's vector and link lie, relative to the site's own.
struct Hop {
  Index half_offset;
  Index link_offset;
  double sign;
};

[[gnu::always_inline]] inline Hop hop_from(const DiracTerms& terms, const Site& x, int mu,
                                           int steps) {
  const Site from = terms.geometry().neighbour(x, mu, steps);
  const Index start = steps > 0 ? x.index : from.index;
  return {from.half_index() - x.half_index(), dimensions * (start - x.index) + mu,
          boundary_sign(terms, x, mu, steps)};
}

/// The hops of one length that end at a site.
struct Hops {
  std::array<Hop, dimensions> ahead;
  std::array<Hop, dimensions> behind;
};

/// Calls visit(row, site, hops) for each of the rows. A visit that is not inlined would be compiled
/// for the portable instruction set.
template <int Steps, typename Visit>
[[gnu::always_inline]] inline void for_each_row(const DiracTerms& terms, const Rows& rows,
                                                const Visit& visit) {
  const Geometry& geometry = terms.geometry();
  Hops hops{};
  for (Index row = rows.begin; row < rows.end;) {
    Site x = geometry.site(rows.parity, row);
    const auto find_hops = [&](int mu) {
      hops.ahead[mu] = hop_from(terms, x, mu, +Steps);
      hops.behind[mu] = hop_from(terms, x, mu, -Steps);
    };
    // Hops in y, z and t are the same all along a line in x.
    for (int mu = 1; mu < dimensions; ++mu) find_hops(mu);
    for (; row < rows.end && x.x[0] < geometry.extent(0); ++row, x.x[0] += 2, x.index += 2) {
      find_hops(0);
      visit(row, x, hops);
    }
  }
}

[[gnu::always_inline]] inline void prefetch(const void* first, std::size_t bytes) {
  // The first level has too few requests in flight to keep memory busy.
  constexpr int second_level_cache = 2;
  for (std::size_t at = 0; at < bytes; at += line_bytes) {
    __builtin_prefetch(static_cast<const char*>(first) + at, 0, second_level_cache);
  }
}

/// Hops use the links with gaps between them, which processors do not foresee. So each asks for an
/// eighth of all that lie a little ahead, as one stream. Hops in x and y find the rest in the
/// cache.
template <int Mu, int Step, int Components, typename StoredLink>
[[gnu::always_inline]] inline void prefetch_for_later(const StoredLink* own, const StoredLink& u,
                                                      const Complex* psi) {
  constexpr Index sites_ahead = 32;
  constexpr Index links_ahead = dimensions * sites_ahead;
  constexpr int hop = 2 * Mu + (Step < 0 ? 1 : 0);
  // In whole lines; the last hop takes what is left.
  constexpr std::size_t share = sizeof(StoredLink) / line_bytes * line_bytes;
  prefetch(reinterpret_cast<const char*>(own + links_ahead) + hop * share,
           hop < 7 ? share : 2 * dimensions * sizeof(StoredLink) - hop * share);
  if (Mu < time_direction - 1) return;
  prefetch(psi + Components * sites_ahead / 2, Components * sizeof(Complex));
  if (Step < 0) prefetch(&u + links_ahead, sizeof(StoredLink));
}

/// Room for the 18 reals of a link, in whole vectors.
using LinkBuffer = std::array<Quad, 5>;

/// The real and imaginary part of each element, in double precision.
[[gnu::always_inline]] inline const double* reals_of(const Link& u, LinkBuffer& /*buffer*/) {
  return reinterpret_cast<const double*>(u.data());
}

[[gnu::always_inline]] inline const double* reals_of(const SingleLink& u, LinkBuffer& buffer) {
  const auto* from = reinterpret_cast<const float*>(u.data());
  for (int n = 0; n < 4; ++n, from += 4) buffer[n] = Quad{from[0], from[1], from[2], from[3]};
  buffer[4] = Quad{from[0], from[1]};
  // Keeps the buffer in memory, from where a load spreads a number over a vector with no shuffle.
  asm("" : "+m"(buffer));
  return reinterpret_cast<const double*>(buffer.data());
}

/// Of the link for a hop from ahead, or of its transpose for one from behind.
template <int Step>
[[gnu::always_inline]] inline const double* element(const double* reals, Index row, Index column) {
  return reals + 2 * (Step > 0 ? colours * row + column : colours * column + row);
}

template <Hopping* Source>
[[gnu::flatten]] void as_portable(const DiracTerms& terms, const Rows& rows,
                                  const Complex* neighbours, Complex* out) {
  Source(terms, rows, neighbours, out);
}

#ifdef __x86_64__
template <Hopping* Source>
[[gnu::flatten, gnu::target("avx2,fma")]] void as_avx2(const DiracTerms& terms, const Rows& rows,
                                                       const Complex* neighbours, Complex* out) {
  Source(terms, rows, neighbours, out);
}

// AVX-512 gives these same vectors twice the registers, and operands that broadcast themselves.
template <Hopping* Source>
[[gnu::flatten, gnu::target("avx2,fma,avx512f,avx512vl")]] void as_avx512(const DiracTerms& terms,
                                                                          const Rows& rows,
                                                                          const Complex* neighbours,
                                                                          Complex* out) {
  Source(terms, rows, neighbours, out);
}
#endif

template <Hopping* Source>
Hopping* compiled_for([[maybe_unused]] HoppingCode code) {
#ifdef __x86_64__
  if (code == HoppingCode::avx2) return as_avx2<Source>;
  if (code == HoppingCode::avx512) return as_avx512<Source>;
#endif
  return as_portable<Source>;
}

Hopping* vectorised_wilson_hopping(HoppingCode code);
Hopping* vectorised_staggered_hopping(HoppingCode code);
Hopping* vectorised_hisq_hopping(HoppingCode code);

}  // namespace wcg::cpu
