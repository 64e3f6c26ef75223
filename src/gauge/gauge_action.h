#pragma once

#include "lattice/backend.h"

// S = beta W, where W sums c0 (1 - Re tr / 3) over the plaquettes and c1 times the same over the
// 2x1 rectangles, and c0 = 1 - 8 c1.
namespace wcg {

enum class GaugeAction { wilson, symanzik, iwasaki };
inline Names names_of(GaugeAction /*tag*/) { return {"wilson", "symanzik", "iwasaki"}; }

constexpr double rectangle_weight(GaugeAction action) {
  return std::array{0.0, -1.0 / 12, -0.331}[static_cast<int>(action)];
}
constexpr double plaquette_weight(GaugeAction action) { return 1 - 8 * rectangle_weight(action); }
/// The most steps that its loops take along one direction.
constexpr int reach_of(GaugeAction action) { return action == GaugeAction::wilson ? 1 : 2; }

/// Such as "iwasaki gauge action, beta 2.6".
std::string to_string(GaugeAction action, double beta);

/// W. It waits for the back end.
double gauge_action_of(const Field& links, GaugeAction action);

/// sum <- keep sum + factor dW, as in gauge/moving_links.h. Only Wilson's action can be `open`.
void add_gauge_derivative(Field& sum, double factor, const Field& links, GaugeAction action,
                          double keep = 1, bool open = false);

Kernels rectangle_kernels();

}  // namespace wcg
