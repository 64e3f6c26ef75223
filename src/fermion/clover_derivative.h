#pragma once

#include "lattice/backend.h"

// The derivative of S by the clover leaves is a matrix L for each site and plane mu < nu, with
// which a change of Q_munu changes S by Re tr(L dQ).
namespace wcg {

/// The planes are xy, xz, yz, xt, yt and zt.
constexpr FieldType leaf_derivative_type(Precision precision = Precision::double_) {
  return FieldType::links({precision}, 6);
}

/// Adds that of Re(left^dagger C right), on the sites of those vectors, for the clover term
/// C = 1 - strength sum_{mu < nu} g_mu g_nu F_munu.
void add_leaf_derivative(Field& by_leaves, double strength, const Field& left, const Field& right);

/// Adds to `sum` the derivative by the links, as gauge/moving_links.h defines it.
void pull_back_leaves(const Field& links, const Field& by_leaves, Field& sum);

Kernels clover_derivative_kernels();

}  // namespace wcg
