#include "lattice/coefficient.h"

#include <span>

namespace wcg {

Complex Coefficient::value(const std::function<SumValues(Sums)>& values_of) const {
  const auto value_of = [&](const Sum& sum) {
    const SumValues sums = values_of({sum.serial});
    const std::array<Complex, 4> parts{sums.norm2, sums.dot, std::conj(sums.dot), sums.dot.real()};
    return parts[static_cast<int>(sum.part)];
  };
  Complex product = constant;
  for (const Ratio& ratio : std::span(ratios).first(ratio_count)) {
    const Complex denominator = value_of(ratio.denominator);
    product *= denominator == 0.0 ? 0.0 : value_of(ratio.numerator) / denominator;
  }
  return product;
}

}  // namespace wcg
