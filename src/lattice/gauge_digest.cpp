#include "lattice/gauge_digest.h"

#include <bit>

#include "core/digest.h"
#include "lattice/lattice_sums.h"

namespace wcg {
namespace {

template <typename Bits>
std::uint64_t digest_of_rows(const GaugeField& gauge, int rows, const Bits& bits_of) {
  return over_links(gauge.geometry()).sum([&](Index i) {
    const Index site = gauge.geometry().global_index(i / dimensions);
    std::uint64_t state = absorb_word(0, dimensions * site + i % dimensions);
    for (const Complex& element : std::span(gauge.links()[i]).first(rows * colours)) {
      state = absorb_word(absorb_word(state, bits_of(element.real())), bits_of(element.imag()));
    }
    return state;
  });
}

}  // namespace

std::uint64_t exact_digest(const GaugeField& gauge) {
  return digest_of_rows(gauge, colours, [](double x) { return std::bit_cast<std::uint64_t>(x); });
}

std::uint64_t portable_digest(const GaugeField& gauge) {
  // Adding zero drops the sign of a zero.
  return digest_of_rows(gauge, 2, [](double x) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(x) + 0.0F);
  });
}

std::uint64_t seed_for_field(std::uint64_t seed, const GaugeField& gauge) {
  return absorb_word(absorb_word(0, seed), portable_digest(gauge)) >> 1;
}

}  // namespace wcg
