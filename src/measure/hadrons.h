#pragma once

#include <nlohmann/json_fwd.hpp>

#include <map>

#include "measure/correlator.h"

namespace wcg {

/// `a4_pion` serves the PCAC mass, and `j5q` the residual mass of domain walls; neither is smeared
/// at the sink. The local ones are measured only where they differ from the first five.
enum class Channel {
  pion,
  rho,
  scalar,
  axial,
  nucleon,
  a4_pion,
  j5q,
  local_pion,
  local_rho,
  local_scalar,
  local_axial,
  local_nucleon
};

inline Names names_of(Channel /*tag*/) {
  return {"pion", "rho",        "scalar",    "axial",        "nucleon",     "a4_pion",
          "j5q",  "local_pion", "local_rho", "local_scalar", "local_axial", "local_nucleon"};
}

constexpr Channel with_local_sink(Channel hadron) {
  return static_cast<Channel>(static_cast<int>(hadron) + static_cast<int>(Channel::local_pion));
}
/// The reverse, for any channel.
constexpr Channel hadron_of(Channel channel) {
  return static_cast<Channel>(static_cast<int>(channel) % static_cast<int>(Channel::local_pion));
}

using HadronCorrelators = std::map<Channel, Correlator>;

/// What a pair of quarks gives on one gauge field.
struct Hadrons {
  /// Only of one flavour.
  HadronCorrelators correlators;
  Index iterations = 0;
  /// The iterations of the solve that took the most.
  Index longest_solve = 0;
  double true_residual = 0;
  /// Why the solver or the gauge fixing did not converge; empty if they did.
  std::string failure{};
  /// Times, counted from the source, at which the correlators are less exact than the tolerance.
  std::vector<int> inexact_slices{};
  /// The real and imaginary parts of each of HadronSetup::mesons().
  std::vector<std::array<Correlator, 2>> mesons{};

  bool converged() const { return failure.empty(); }
  /// Whether no later run could improve on it.
  bool is_final() const { return converged() && inexact_slices.empty(); }
  /// Takes in the work and the shortcomings of another.
  void add_solves(const Hadrons& other);
};

/// Of the results of several sources.
Hadrons mean_of(const std::vector<Hadrons>& each);

/// For the store, and for the way between ranks.
void to_json(nlohmann::json& json, const Hadrons& hadrons);
void from_json(const nlohmann::json& json, Hadrons& hadrons);

}  // namespace wcg
