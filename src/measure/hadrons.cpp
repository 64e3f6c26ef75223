#include "measure/hadrons.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>

#include "core/log.h"
#include "core/stopwatch.h"
#include "measure/mesons.h"
#include "measure/nucleon.h"
#include "measure/wuppertal.h"

namespace wcg {
namespace {

// Below this, squares of the propagator lose digits and then vanish.
constexpr double smallest_correlator = 1e-290;

void record_solve(Hadrons& hadrons, const Propagator& propagator, int source_time) {
  const SolveResult& result = propagator.result;
  hadrons.iterations += result.iterations;
  hadrons.longest_solve = std::max(hadrons.longest_solve, propagator.longest_solve);
  if (!(result.true_residual <= hadrons.true_residual))
    hadrons.true_residual = result.true_residual;
  if (hadrons.converged()) hadrons.failure = propagator.failure;
  const int times = propagator.x.geometry().lattice()[time_direction];
  for (const int t : propagator.inexact_slices) {
    hadrons.inexact_slices.push_back((t - source_time + times) % times);
  }
  log::debug("propagator: {:.3f} s solving, {:.3f} s checking on the host", result.solve_seconds,
             result.verify_seconds);
}

/// A single slice may vanish by symmetry, but two in a row have underflowed.
void record_underflow(Hadrons& hadrons) {
  const Correlator& pion = hadrons.correlators.at(Channel::pion);
  std::vector<int>& inexact = hadrons.inexact_slices;
  for (int t = 1; t < std::ssize(pion) && hadrons.converged(); ++t) {
    if (std::max(pion[t - 1], pion[t]) < smallest_correlator)
      inexact.insert(inexact.end(), {t - 1, t});
  }
  std::ranges::sort(inexact);
  inexact.erase(std::unique(inexact.begin(), inexact.end()), inexact.end());
}

/// Leaves `up` smeared at the sink.
HadronCorrelators smear_and_contract_mesons(QuarkField& up, const GaugeField& gauge,
                                            const HadronSetup& setup) {
  const Mesons local = contract_mesons(up, setup.source.position);
  smear_wuppertal(up, gauge, setup.sink_steps, setup.alpha);
  const Mesons mesons = setup.sink_steps > 0 ? contract_mesons(up, setup.source.position) : local;
  HadronCorrelators correlators{{Channel::pion, mesons.pion}, {Channel::rho, mesons.rho}};
  if (up.spins() == 1) return correlators;
  correlators.insert({{Channel::scalar, mesons.scalar},
                      {Channel::axial, mesons.axial},
                      {Channel::a4_pion, local.a4_pion}});
  if (setup.sink_steps > 0) correlators[Channel::local_pion] = local.pion;
  return correlators;
}

}  // namespace

std::string to_string(const HadronSetup& setup) {
  if (setup.source_steps == 0 && setup.sink_steps == 0) return to_string(setup.source);
  return fmt::format("{}, smeared {} times at the source and {} at the sink, alpha {}",
                     to_string(setup.source), setup.source_steps, setup.sink_steps, setup.alpha);
}

Hadrons measure_hadrons(const GaugeField& gauge, const Action& action, const HadronSetup& setup,
                        const PropagatorSolver& solve) {
  const int source_time = setup.source.position[time_direction];
  QuarkField sources =
      make_source(setup.source, gauge.geometry(), action.spins(), 0, action.spins() * colours);
  smear_wuppertal(sources, gauge, setup.source_steps, setup.alpha);

  Hadrons hadrons;
  Propagator up = solve(action, sources);
  record_solve(hadrons, up, source_time);
  std::optional<Propagator> down;
  if (setup.needs_down_quark(action)) {
    Action opposite = action;
    opposite.mu = -action.mu;
    down = solve(opposite, sources);
    record_solve(hadrons, *down, source_time);
    smear_wuppertal(down->x, gauge, setup.sink_steps, setup.alpha);
  }

  const Stopwatch clock;
  hadrons.correlators = smear_and_contract_mesons(up.x, gauge, setup);
  const double meson_seconds = clock.seconds();
  if (!action.is_staggered() && !setup.mesons_only) {
    hadrons.correlators[Channel::nucleon] =
        contract_nucleon(up.x, down ? down->x : up.x, source_time, action);
  }
  log::debug("contractions: {:.3f} s for the mesons, {:.3f} s for the nucleon", meson_seconds,
             clock.seconds() - meson_seconds);
  record_underflow(hadrons);
  return hadrons;
}

void to_json(nlohmann::json& json, const Hadrons& hadrons) {
  json = {hadrons.correlators,   hadrons.iterations, hadrons.longest_solve,
          hadrons.true_residual, hadrons.failure,    hadrons.inexact_slices};
}

void from_json(const nlohmann::json& json, Hadrons& hadrons) {
  hadrons = {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4), json.at(5)};
}

}  // namespace wcg
