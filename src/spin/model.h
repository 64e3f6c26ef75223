#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>

#include "core/names.h"

// Two models on a periodic square lattice, with the energy -s.s' on each bond.
namespace wcg::spin {

enum class Model { ising, xy };

inline Names names_of(Model /*tag*/) { return {"ising", "xy"}; }

/// Ising: 1 for up and 0 for down. XY: the angle in units of 2^-32 turns.
using Spin = std::uint32_t;

/// The spin as a unit vector.
glm::dvec2 moment(Model model, Spin spin);
double bond_energy(Model model, Spin a, Spin b);

/// What an update needs to know of the temperature. Integers make every back end decide alike.
struct Bath {
  explicit Bath(double bath_temperature);

  double temperature;
  /// An Ising spin with n neighbours up goes up if its random word is below element n.
  std::array<std::uint32_t, 5> thresholds{};
  /// An XY proposal turns the spin by this, times an odd number between -2^15 and 2^15.
  int stride;
};

}  // namespace wcg::spin
