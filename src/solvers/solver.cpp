#include "solvers/solver.h"

#include <cmath>

#include "lattice/backend.h"

namespace wcg {

double Goal::norm_of(const Field& b) const {
  if (source_norm) return *source_norm;
  const auto norm2 = [](const Field& part) {
    const auto spare = part.backend().make_field(part.type());
    const Update sweep{.result = spare.get(), .terms = {{1.0, &part}}, .norm2 = true};
    return part.backend().apply(sweep).values().norm2;
  };
  const Field& even = b.part(Parity::even);
  const Field& odd = b.part(Parity::odd);
  const double first = norm2(even);
  return std::sqrt(&odd == &even ? first : first + norm2(odd));
}

}  // namespace wcg
