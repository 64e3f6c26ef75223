#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>

#include "fermion/propagator.h"
#include "lattice/source.h"
#include "measure/correlator.h"

namespace wcg {

/// The last two serve the PCAC mass, and are never smeared at the sink. `local_pion` is measured
/// only where it differs from `pion`.
enum class Channel { pion, rho, scalar, axial, nucleon, a4_pion, local_pion };

inline Names names_of(Channel /*tag*/) {
  return {"pion", "rho", "scalar", "axial", "nucleon", "a4_pion", "local_pion"};
}

using HadronCorrelators = std::map<Channel, Correlator>;

struct HadronSetup {
  /// A point or a wall.
  Source source{};
  /// Of Wuppertal smearing.
  int source_steps = 0;
  int sink_steps = 0;
  double alpha = 0.25;
  bool mesons_only = false;

  /// Whether the nucleon needs a second propagator, at the opposite twisted mass.
  bool needs_down_quark(const Action& action) const { return !mesons_only && action.mu != 0; }
};

/// Such as "point:0,0,0,0", with the smearing if there is any.
std::string to_string(const HadronSetup& setup);

/// What one quark gives on one gauge field.
struct Hadrons {
  HadronCorrelators correlators;
  Index iterations = 0;
  /// The iterations of the solve that took the most.
  Index longest_solve = 0;
  double true_residual = 0;
  /// Why the solver did not converge; empty if it did.
  std::string failure{};
  /// Times, counted from the source, at which the correlators are less exact than the tolerance.
  std::vector<int> inexact_slices{};

  bool converged() const { return failure.empty(); }
};

using PropagatorSolver = std::function<Propagator(const Action&, const QuarkField& sources)>;

/// Smears, solves and contracts. The first call of `solve` is for `action` itself.
Hadrons measure_hadrons(const GaugeField& gauge, const Action& action, const HadronSetup& setup,
                        const PropagatorSolver& solve);

/// For the store, and for the way between ranks.
void to_json(nlohmann::json& json, const Hadrons& hadrons);
void from_json(const nlohmann::json& json, Hadrons& hadrons);

}  // namespace wcg
