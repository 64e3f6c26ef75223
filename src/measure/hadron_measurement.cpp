#include "measure/hadron_measurement.h"

#include <set>

#include "core/log.h"
#include "core/stopwatch.h"
#include "gauge/smearing.h"
#include "lattice/gauge_digest.h"

namespace wcg {
namespace {

/// The links that the quarks see are those that meet the condition.
std::shared_ptr<const GaugeField> in_fixed_gauge(Context& context,
                                                 const std::shared_ptr<const GaugeField>& gauge,
                                                 const GaugeFixing& fixing,
                                                 const LinkSmearing& smearing) {
  if (fixing.condition == GaugeCondition::none) return gauge;
  const auto links = copy_on(context.precise(gauge->geometry()), *gauge);
  smear_links(*links, smearing);
  const FixedGauge fixed = find_gauge(*links, fixing, context.rough(gauge->geometry()));
  log::debug("{} gauge: theta {:.2e} after {} sweeps", name(fixing.condition), fixed.theta,
             fixed.sweeps);
  if (!smearing.is_none()) copy(*gauge, *links);
  transform_links(*fixed.transformation, *links);
  return std::make_shared<GaugeField>(GaugeField::of(*links));
}

Hadrons work_of(const Propagator& propagator, int source_time) {
  const SolveResult& result = propagator.result;
  log::debug("propagator: {:.3f} s solving, {:.3f} s checking on the host", result.solve_seconds,
             result.verify_seconds);
  Hadrons work{
      {}, result.iterations, propagator.longest_solve, result.true_residual, propagator.failure};
  const int times = propagator.x.geometry().lattice()[time_direction];
  for (const int t : propagator.inexact_slices)
    work.inexact_slices.push_back((t - source_time + times) % times);
  return work;
}

}  // namespace

struct HadronMeasurement::Sources {
  int time;
  QuarkField of_quark;
  /// With momentum smearing.
  std::optional<QuarkField> of_antiquark{};
};

/// The propagators of one quark from one source.
struct HadronMeasurement::Flavour {
  Hadrons work;
  bool has_nucleon;
  std::optional<Propagator> quark{};
  /// Where they are not the quark's: with momentum smearing, and at the opposite twisted mass.
  std::optional<Propagator> antiquark{};
  std::optional<Propagator> down{};
};

HadronMeasurement::HadronMeasurement(Context& context, const SolveOptions& options,
                                     const Goal& goal,
                                     const std::shared_ptr<const GaugeField>& gauge,
                                     std::vector<Action> quarks, const HadronSetup& setup)
    : setup_(setup),
      goal_(goal),
      quarks_(std::move(quarks)),
      seed_(setup.sources.front().is_noise() ? seed_for_field(setup.seed, *gauge) : 0),
      solvers_(context, options, in_fixed_gauge(context, gauge, setup.gauge, quarks_[0].smearing),
               quarks_),
      ends_(context, solvers_.plan_like(quarks_[0]), setup) {}

void HadronMeasurement::measure(const Source& source, const std::vector<QuarkPair>& pairs,
                                const HadronListener& listener) {
  goal_.like_solves = static_cast<double>(
      std::max<Index>(1, setup_.sources.end() - std::ranges::find(setup_.sources, source)));
  Sources sources{source.time(), ends_.make_sources(source, seed_)};
  if (setup_.smears_with_momentum() && setup_.source_steps > 0)
    sources.of_antiquark = ends_.make_sources(source, seed_, -1);

  std::set<int> needed;
  for (const QuarkPair& pair : pairs) needed.insert({pair.quark, pair.antiquark});
  std::vector<Action> actions;
  std::ranges::transform(needed, std::back_inserter(actions), [&](int i) { return quarks_[i]; });
  solvers_.expect(actions, sources.of_quark, goal_);
  if (sources.of_antiquark) solvers_.expect(actions, *sources.of_antiquark, goal_);

  std::map<int, Flavour> solved;
  for (const int i : needed) {
    const bool is_wanted_alone = std::ranges::count(pairs, QuarkPair{i, i}) > 0;
    solved.emplace(i, solve(quarks_[i], sources, is_wanted_alone ? &listener : nullptr));
    for (const QuarkPair& pair : pairs) {
      if (pair.antiquark == i)
        listener.measured(pair, contract(solved.at(pair.quark), solved.at(i), source));
    }
    solved.at(i).antiquark.reset();
    solved.at(i).down.reset();
    solved.at(i).quark->midpoint.reset();
    if (!setup_.pairs) solved.clear();
  }
}

HadronMeasurement::Flavour HadronMeasurement::solve(const Action& action, const Sources& sources,
                                                    const HadronListener* listener) {
  Flavour flavour{{}, listener != nullptr && setup_.has_nucleon(action)};
  const auto keep = [&](Propagator propagator) {
    flavour.work.add_solves(work_of(propagator, sources.time));
    return propagator;
  };
  const QuarkField& b = sources.of_quark;
  if (listener != nullptr && listener->before_solve)
    listener->before_solve(action, solvers_.solver_for(action, b.sources()), b);
  Propagator own = solvers_.solve(action, b, goal_);
  if (listener != nullptr && listener->after_solve) listener->after_solve(action, b, own);
  flavour.quark = keep(std::move(own));

  if (sources.of_antiquark)
    flavour.antiquark = keep(solvers_.solve(action, *sources.of_antiquark, goal_));
  if (flavour.has_nucleon && action.mu != 0) {
    Action opposite = action;
    opposite.mu = -action.mu;
    flavour.down = keep(solvers_.solve(opposite, b, goal_));
  }
  return flavour;
}

Hadrons HadronMeasurement::contract(const Flavour& quark, const Flavour& antiquark,
                                    const Source& source) {
  const Stopwatch clock;
  const Propagator& partner = antiquark.antiquark ? *antiquark.antiquark : *antiquark.quark;
  QuarkLines lines{&quark.quark->x, &partner.x, &quark == &antiquark};
  if (lines.is_one_flavour && quark.has_nucleon)
    lines.down = quark.down ? &quark.down->x : lines.quark;
  Hadrons hadrons = quark.work;
  if (!lines.is_one_flavour) hadrons.add_solves(antiquark.work);
  ends_.contract(lines, source, hadrons);
  if (lines.is_one_flavour && partner.midpoint)
    hadrons.correlators[Channel::j5q] =
        ends_.local_pion(*quark.quark->midpoint, *partner.midpoint, source);
  log::debug("sinks and contractions: {:.3f} s", clock.seconds());
  return hadrons;
}

}  // namespace wcg
