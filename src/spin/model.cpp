#include "spin/model.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wcg::spin {
namespace {

double radians(Spin angle) { return 2 * std::numbers::pi * 0x1p-32 * angle; }

}  // namespace

glm::dvec2 moment(Model model, Spin spin) {
  if (model == Model::ising) return {2.0 * spin - 1, 0};
  return {std::cos(radians(spin)), std::sin(radians(spin))};
}

double bond_energy(Model model, Spin a, Spin b) {
  if (model == Model::ising) return a == b ? -1 : 1;
  return -std::cos(radians(a - b));
}

Bath::Bath(double bath_temperature) : temperature(bath_temperature) {
  for (int ups = 0; ups <= 4; ++ups) {
    const double field = 2 * ups - 4;
    const double chance = 1 / (1 + std::exp(-2 * field / temperature));
    thresholds[ups] = static_cast<std::uint32_t>(std::min(std::round(0x1p32 * chance), 0x1p32 - 1));
  }
  // Four times the spread of a cold spin, so that about four proposals in ten are accepted.
  const double widest_turn = std::min(2 * std::sqrt(temperature), std::numbers::pi);
  stride = static_cast<int>(std::ceil(0x1p16 * widest_turn / std::numbers::pi));
}

}  // namespace wcg::spin
