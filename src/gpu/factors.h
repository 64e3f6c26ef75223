#pragma once

#include "gl/pass.h"
#include "lattice/update.h"

// The Coefficients of an Update, as shaders/gpu/coefficient.glsl takes them.
namespace wcg::gpu {

/// How a shader works a coefficient out; the simpler, the cheaper.
enum class FactorKind { one, constant, complex_constant, real_ratio, complex_ratio, two_ratios };

FactorKind kind_of(const Coefficient& coefficient);

/// The GLSL expression for the n-th coefficient of a pass.
std::string factor_expression(const Coefficient& coefficient, int n);

/// The value of `ratios[n]`.
glm::ivec4 ratio_codes(const Coefficient& coefficient);

/// Calls visit(coefficient) in the order in which a pass numbers them.
template <typename AnyUpdate, typename Visit>
void for_each_factor(AnyUpdate& update, const Visit& visit) {
  visit(update.factor);
  for (auto& term : update.terms) visit(term.factor);
  for (auto& term : update.increments) visit(term.factor);
  for (auto& term : update.squares) visit(term.factor);
}

}  // namespace wcg::gpu
