#include "lattice/quark_field.h"

#include <algorithm>
#include <cmath>

#include "lattice/lattice_sums.h"

namespace wcg {
namespace {

void copy_sources(const QuarkField& from, int from_first, QuarkField& to, int to_first, int count) {
  const int components = from.type().components();
  const int slices = from.type().slices;
  for (const Parity parity : both_parities) {
    const Complex* in = from.half(parity).site(0, from_first * slices);
    Complex* out = to.half(parity).site(0, to_first * slices);
    for_each_block(
        Index{count} * slices * from.geometry().half_volume(), [&](Index begin, Index end) {
          std::copy(in + begin * components, in + end * components, out + begin * components);
        });
  }
}

}  // namespace

QuarkField QuarkField::of(const Field& vectors) {
  QuarkField quarks(vectors.geometry(), vectors.type());
  copy(vectors, quarks);
  return quarks;
}

double QuarkField::norm(int source) const {
  const auto scaled_norm = [&](double scale) {
    double sum = 0;
    for (int n = source * type().slices; n < (source + 1) * type().slices; ++n) {
      const Complex* even = half(Parity::even).site(0, n);
      const Complex* odd = half(Parity::odd).site(0, n);
      sum += over_half(geometry(), type().components()).sum([&](Index i) {
        return std::norm(scale * even[i]) + std::norm(scale * odd[i]);
      });
    }
    return std::sqrt(sum) / scale;
  };
  const double plain = scaled_norm(1);
  if (plain > 0x1p+400) return scaled_norm(0x1p-600);
  if (plain < 0x1p-400) return scaled_norm(0x1p+600);
  return plain;
}

QuarkField& QuarkField::operator+=(const QuarkField& addend) {
  for (const Parity parity : both_parities) {
    const std::span<Complex> to = half(parity).values();
    const std::span<const Complex> from = addend.half(parity).values();
    parallel_for(std::ssize(to), [&](Index i) { to[i] += from[i]; });
  }
  return *this;
}

void QuarkField::refresh_ghosts(int depth) {
  for (const Parity parity : both_parities) half(parity).refresh_faces(depth);
}

QuarkField QuarkField::slice(int first, int count) const {
  QuarkField part(geometry(), type().times(count));
  copy_sources(*this, first, part, 0, count);
  return part;
}

void QuarkField::assign(int first, const QuarkField& part) {
  copy_sources(part, 0, *this, first, part.sources());
}

}  // namespace wcg
