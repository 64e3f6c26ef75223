// The Wilson hopping term with spin projection, on vectors of four doubles: two spins of a colour.
// One source is inlined into a function for each instruction set.

#include "cpu/wilson_simd.h"

#include <cstring>

namespace wcg::cpu {
namespace {

using SpinPair = double __attribute__((vector_size(32)));

/// The upper and the lower spins of each colour, as a HostField stores them.
struct PackedSpinor {
  std::array<SpinPair, 2 * colours> pairs;
};

constexpr int spinor_size = sizeof(PackedSpinor) / sizeof(Complex);

/// Where a hop's vector and link lie, relative to the site's own.
struct Hop {
  Index half_offset;
  Index link_offset;
  double sign;
};

[[gnu::always_inline]] inline Hop hop_from(const DiracData& data, const Site& x, int mu, int step) {
  const Site from = data.geometry().neighbour(x, mu, step);
  const Index start = step > 0 ? x.index : from.index;
  return {from.half_index() - x.half_index(), dimensions * (start - x.index) + mu,
          boundary_sign(data, x, mu, step)};
}

[[gnu::always_inline]] inline void prefetch(const void* first, std::size_t bytes) {
  constexpr std::size_t line_bytes = 64;
  // The first level has too few requests in flight to keep memory busy.
  constexpr int second_level_cache = 2;
  for (std::size_t at = 0; at < bytes; at += line_bytes) {
    __builtin_prefetch(static_cast<const char*>(first) + at, 0, second_level_cache);
  }
}

/// Hops use the links with gaps between them, which processors do not foresee. So each asks for an
/// eighth of all that lie a little ahead, as one stream. Hops in x and y find the rest in the
/// cache.
template <int Mu, int Step>
[[gnu::always_inline]] inline void prefetch_for_later(const Link* own, const Link& u,
                                                      const Complex* psi) {
  constexpr Index sites_ahead = 32;
  constexpr Index links_ahead = dimensions * sites_ahead;
  constexpr int hop = 2 * Mu + (Step < 0 ? 1 : 0);
  constexpr std::size_t share = 128;
  prefetch(reinterpret_cast<const char*>(own + links_ahead) + hop * share,
           hop < 7 ? share : 2 * dimensions * sizeof(Link) - hop * share);
  if (Mu < time_direction - 1) return;
  prefetch(psi + spinor_size * sites_ahead / 2, sizeof(PackedSpinor));
  if (Step < 0) prefetch(&u + links_ahead, sizeof(Link));
}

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
template <int Mu, int Step>
[[gnu::always_inline]] inline void add_hop(PackedSpinor& sum, const Hop& hop, double dagger,
                                           const Link* links, const Complex* vectors) {
  const Complex* psi = vectors + spinor_size * hop.half_offset;
  const Link& u = links[hop.link_offset];
  prefetch_for_later<Mu, Step>(links, u, psi);
  const double sign = -Step * dagger;

  std::array<SpinPair, colours> h{};
  for (int c = 0; c < colours; ++c) {
    h[c] = load_pair(psi, 2 * c) + spin_block<Mu>(sign, load_pair(psi, 2 * c + 1));
    if (Mu == time_direction) h[c] *= hop.sign;
  }
  for (int c = 0; c < colours; ++c) {
    const Complex& u0 = u[Step > 0 ? 3 * c : c];
    const Complex& u1 = u[Step > 0 ? 3 * c + 1 : c + 3];
    const Complex& u2 = u[Step > 0 ? 3 * c + 2 : c + 6];
    const SpinPair real = u0.real() * h[0] + u1.real() * h[1] + u2.real() * h[2];
    const SpinPair imaginary = times_i(u0.imag() * h[0] + u1.imag() * h[1] + u2.imag() * h[2]);
    const SpinPair carried = Step > 0 ? real + imaginary : real - imaginary;
    sum.pairs[2 * c] += carried;
    // E_mu^dagger is -E_mu in space and E_mu in time.
    sum.pairs[2 * c + 1] += spin_block<Mu>(Mu == time_direction ? sign : -sign, carried);
  }
}

[[gnu::always_inline]] inline void hop_rows(const DiracData& data, const Rows& rows,
                                            const Complex* neighbours, Complex* out) {
  const double dagger = rows.adjoint ? -1 : 1;
  const Geometry& geometry = data.geometry();
  for (Index row = rows.begin; row < rows.end;) {
    // Hops in y, z and t are the same all along a line in x.
    Site x = geometry.site(rows.parity, row);
    std::array<Hop, dimensions> ahead{};
    std::array<Hop, dimensions> behind{};
    for (int mu = 1; mu < dimensions; ++mu) {
      ahead[mu] = hop_from(data, x, mu, +1);
      behind[mu] = hop_from(data, x, mu, -1);
    }
    for (; row < rows.end && x.x[0] < geometry.extent(0); ++row, x.x[0] += 2, x.index += 2) {
      const Link* links = &data.gauge->link(x.index, 0);
      const Complex* vectors = neighbours + spinor_size * row;
      PackedSpinor sum{};
      add_hop<0, +1>(sum, hop_from(data, x, 0, +1), dagger, links, vectors);
      add_hop<0, -1>(sum, hop_from(data, x, 0, -1), dagger, links, vectors);
      add_hop<1, +1>(sum, ahead[1], dagger, links, vectors);
      add_hop<1, -1>(sum, behind[1], dagger, links, vectors);
      add_hop<2, +1>(sum, ahead[2], dagger, links, vectors);
      add_hop<2, -1>(sum, behind[2], dagger, links, vectors);
      add_hop<3, +1>(sum, ahead[3], dagger, links, vectors);
      add_hop<3, -1>(sum, behind[3], dagger, links, vectors);
      for (const SpinPair& pair : sum.pairs) {
        std::memcpy(static_cast<void*>(out), &pair, sizeof pair);
        out += 2;
      }
    }
  }
}

[[gnu::flatten]] void hop_portable(const DiracData& data, const Rows& rows,
                                   const Complex* neighbours, Complex* out) {
  hop_rows(data, rows, neighbours, out);
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2,fma")]] void hop_avx2(const DiracData& data, const Rows& rows,
                                                        const Complex* neighbours, Complex* out) {
  hop_rows(data, rows, neighbours, out);
}

// AVX-512 gives these same vectors twice the registers, and operands that broadcast themselves.
[[gnu::flatten, gnu::target("avx2,fma,avx512f,avx512vl")]] void hop_avx512(
    const DiracData& data, const Rows& rows, const Complex* neighbours, Complex* out) {
  hop_rows(data, rows, neighbours, out);
}
#endif

}  // namespace

std::vector<Kernels> available_kernels() {
  std::vector<Kernels> kernels{Kernels::reference, Kernels::portable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    kernels.push_back(Kernels::avx2);
    if (__builtin_cpu_supports("avx512vl")) kernels.push_back(Kernels::avx512);
  }
#endif
  return kernels;
}

Hopping* wilson_hopping_for(Kernels kernels) {
#ifdef __x86_64__
  if (kernels == Kernels::avx2) return hop_avx2;
  if (kernels == Kernels::avx512) return hop_avx512;
#endif
  return kernels == Kernels::reference ? wilson_hopping : hop_portable;
}

}  // namespace wcg::cpu
