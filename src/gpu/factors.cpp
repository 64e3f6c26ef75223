#include "gpu/factors.h"

#include <array>

#include "gpu/reducer.h"

namespace wcg::gpu {

FactorKind kind_of(const Coefficient& coefficient) {
  const bool real = coefficient.constant.imag() == 0;
  if (coefficient.ratio_count == 0) {
    if (coefficient.constant == 1.0) return FactorKind::one;
    return real ? FactorKind::constant : FactorKind::complex_constant;
  }
  if (coefficient.ratio_count == 2) return FactorKind::two_ratios;
  const Ratio& ratio = coefficient.ratios[0];
  return real && ratio.numerator.is_real() && ratio.denominator.is_real()
             ? FactorKind::real_ratio
             : FactorKind::complex_ratio;
}

std::string factor_expression(const Coefficient& coefficient, int n) {
  constexpr std::array functions{"unit_factor", "constant_factor", "complex_constant_factor",
                                 "real_factor", "complex_factor",  "two_ratio_factor"};
  return fmt::format("{}({})", functions[static_cast<int>(kind_of(coefficient))], n);
}

glm::ivec4 ratio_codes(const Coefficient& coefficient) {
  const auto code = [](const Sum& sum) {
    return 4 * Reducer::slot(sum.sums) + static_cast<int>(sum.part);
  };
  const auto& [first, second] = coefficient.ratios;
  return {code(first.numerator), code(first.denominator), code(second.numerator),
          code(second.denominator)};
}

}  // namespace wcg::gpu
