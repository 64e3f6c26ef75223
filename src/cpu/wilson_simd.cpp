// The Wilson hopping term with spin projection, on vectors of four doubles: two spins of a colour.
// One source is inlined into a function for each instruction set.

#include "cpu/wilson_simd.h"

#include <algorithm>
#include <cstring>

namespace wcg::cpu {
namespace {

using SpinPair = double __attribute__((vector_size(32)));

/// The upper and the lower spins of each colour, as a HostField stores them.
struct PackedSpinor {
  std::array<SpinPair, 2 * colours> pairs;
};

constexpr int spinor_size = sizeof(PackedSpinor) / sizeof(Complex);

// In sites. Links come from main memory with gaps between them, which processors do not foresee.
constexpr Index prefetch_distance = 8;

[[gnu::always_inline]] inline void prefetch(const Link& u) {
  for (const int element : {0, 4, 8}) __builtin_prefetch(&u[element]);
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
[[gnu::always_inline]] inline void add_hop(PackedSpinor& sum, const DiracData& data, const Site& x,
                                           double dagger, const Complex* neighbours) {
  const Site from = data.geometry().neighbour(x, Mu, Step);
  const Complex* psi = neighbours + spinor_size * from.half_index();
  const Index start = Step > 0 ? x.index : from.index;
  const Link& u = data.gauge->link(start, Mu);
  prefetch(data.gauge->link(std::min(start + prefetch_distance, data.geometry().volume() - 1), Mu));
  const double sign = -Step * dagger;

  std::array<SpinPair, colours> h{};
  for (int c = 0; c < colours; ++c) {
    h[c] = load_pair(psi, 2 * c) + spin_block<Mu>(sign, load_pair(psi, 2 * c + 1));
    if (Mu == time_direction) h[c] *= boundary_sign(data, x, Mu, Step);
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
  for (Index row = rows.begin; row < rows.end; ++row, out += spinor_size) {
    const Site x = data.geometry().site(rows.parity, row);
    PackedSpinor sum{};
    add_hop<0, +1>(sum, data, x, dagger, neighbours);
    add_hop<0, -1>(sum, data, x, dagger, neighbours);
    add_hop<1, +1>(sum, data, x, dagger, neighbours);
    add_hop<1, -1>(sum, data, x, dagger, neighbours);
    add_hop<2, +1>(sum, data, x, dagger, neighbours);
    add_hop<2, -1>(sum, data, x, dagger, neighbours);
    add_hop<3, +1>(sum, data, x, dagger, neighbours);
    add_hop<3, -1>(sum, data, x, dagger, neighbours);
    std::memcpy(static_cast<void*>(out), &sum, sizeof sum);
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
