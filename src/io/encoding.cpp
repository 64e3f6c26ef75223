#include "io/encoding.h"

namespace wcg::io {
namespace {

template <typename Real>
void decode_as(const char* bytes, std::endian order, std::span<Complex> values) {
  for (Complex& value : values) {
    value = {load<Real>(bytes, order), load<Real>(bytes + sizeof(Real), order)};
    bytes += 2 * sizeof(Real);
  }
}

template <typename Real>
void encode_as(std::span<const Complex> values, std::endian order, char* bytes) {
  for (const Complex& value : values) {
    store(static_cast<Real>(value.real()), bytes, order);
    store(static_cast<Real>(value.imag()), bytes + sizeof(Real), order);
    bytes += 2 * sizeof(Real);
  }
}

}  // namespace

void Encoding::decode(const char* bytes, std::span<Complex> values) const {
  if (precision == Precision::double_) {
    decode_as<double>(bytes, order, values);
  } else {
    decode_as<float>(bytes, order, values);
  }
  if (!imaginary_first) return;
  for (Complex& value : values) value = {value.imag(), value.real()};
}

void Encoding::encode(std::span<const Complex> values, char* bytes) const {
  if (precision == Precision::double_) {
    encode_as<double>(values, order, bytes);
  } else {
    encode_as<float>(values, order, bytes);
  }
}

}  // namespace wcg::io
