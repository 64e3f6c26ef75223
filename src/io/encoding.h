#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "core/parallel.h"
#include "lattice/field.h"

namespace wcg::io {

/// The bits of a number of 4 or 8 bytes, swapped unless `order` is the machine's own.
template <typename Number>
auto reorder(Number number, std::endian order) {
  const bool swap = order != std::endian::native;
  if constexpr (sizeof(Number) == 4) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return swap ? __builtin_bswap32(bits) : bits;
  } else {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return swap ? __builtin_bswap64(bits) : bits;
  }
}

/// The number stored at `bytes`, which need no alignment.
template <typename Number>
Number load(const char* bytes, std::endian order) {
  decltype(reorder(Number{}, order)) bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  return std::bit_cast<Number>(reorder(bits, order));
}

template <typename Number>
void store(Number number, char* bytes, std::endian order) {
  const auto bits = reorder(number, order);
  std::memcpy(bytes, &bits, sizeof bits);
}

template <typename Number>
std::string to_bytes(Number number, std::endian order) {
  std::string bytes(sizeof(Number), '\0');
  store(number, bytes.data(), order);
  return bytes;
}

/// Of one real number in a file, where there is no half precision.
inline int bits_of(Precision precision) { return precision == Precision::double_ ? 64 : 32; }

/// How a file stores complex numbers: as pairs of IEEE 754 reals, in single or double precision.
struct Encoding {
  Precision precision = Precision::double_;
  std::endian order = std::endian::big;
  /// Of files that are read.
  bool imaginary_first = false;

  int bits() const { return bits_of(precision); }
  /// The bytes that `count` complex numbers take.
  Index bytes(Index count) const { return count * 2 * bits() / 8; }

  void decode(const char* bytes, std::span<Complex> values) const;
  void encode(std::span<const Complex> values, char* bytes) const;

  bool operator==(const Encoding&) const = default;
};

}  // namespace wcg::io
