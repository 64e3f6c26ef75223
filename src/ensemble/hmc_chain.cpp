#include "ensemble/hmc_chain.h"

#include "core/log.h"
#include "core/stopwatch.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

const HmcOptions& validated(const HmcOptions& options) {
  validate_chain(options.beta, options.random);
  options.validate();
  return options;
}

template <typename Visit>
void for_each_term(const std::vector<TimeScale>& scales, const Visit& visit) {
  for (const TimeScale& scale : scales) {
    for (const auto& term : scale.terms) visit(*term);
  }
}

}  // namespace

HmcChain::HmcChain(Context& context, const Geometry& geometry, const HmcOptions& options)
    : options_(validated(options)),
      space_(context, geometry),
      context_{space_, options.goals},
      scales_(make_time_scales(context_, options, options.steps_on(geometry))) {
  if (options.noise_vectors > 0) condensate_ = Condensate::make(context_, options.action);
}

Parameters HmcChain::parameters() const {
  const Action& action = options_.action;
  Parameters parameters = chain_parameters("hmc", options_.beta, options_.random);
  parameters.insert({{"--action", name(action.kind)},
                     {"--boundary", name(action.boundary)},
                     {"--flavours", std::to_string(options_.flavours)},
                     {"--noise", std::to_string(options_.noise_vectors)}});
  parameters[action.takes_kappa() ? "--kappa" : "--mass"] =
      fmt::format("{}", action.takes_kappa() ? action.kappa : action.mass);
  if (action.is_overlap()) {
    parameters.insert({{"--rho", fmt::format("{}", action.rho)},
                       {"--ghost-mu", fmt::format("{}", options_.ghost_mu)}});
  }
  return parameters;
}

Parameters HmcChain::tuning() const {
  Names kappas;
  for (const double kappa : options_.hasenbusch) kappas.push_back(fmt::format("{}", kappa));
  return {{"--steps", std::to_string(steps())},
          {"--gauge-steps", std::to_string(options_.gauge_steps)},
          {"--length", fmt::format("{}", options_.length)},
          {"--hasenbusch", kappas.empty() ? "none" : join(kappas, ",")},
          {"--tol", fmt::format("{}", options_.goals.energy_tolerance)},
          {"--force-tol", fmt::format("{}", options_.goals.force_tolerance)}};
}

Names HmcChain::observables() const {
  Names names{"plaquette",          "dh",        "exp_minus_dh", "acceptance", "polyakov",
              "polyakov_imaginary", "iterations"};
  if (condensate_) names.emplace_back("condensate");
  return names;
}

std::vector<double> HmcChain::advance(Index first, Index end) {
  std::vector<double> rows;
  for (Index number = first; number < end; ++number) {
    const WorkClock clock;
    context_.iterations = 0;
    context_.solver_seconds = 0;
    space_.remember();
    try {
      const std::vector<double> row = trajectory(number);
      rows.insert(rows.end(), row.begin(), row.end());
    } catch (const NumericalError& error) {
      space_.restore();
      throw StepFailure("trajectory {} failed: {}", number + 1, error.what());
    } catch (const std::exception&) {
      space_.restore();
      throw;
    }
    times_.push_back({clock.seconds(), context_.solver_seconds});
  }
  return rows;
}

bool HmcChain::has_moved(std::span<const double> history) const {
  const Names names = observables();
  const std::size_t column = std::ranges::find(names, "acceptance") - names.begin();
  for (std::size_t i = column; i < history.size(); i += names.size()) {
    if (history[i] > 0) return true;
  }
  return false;
}

HmcChain::Proposal HmcChain::propose(Index number, int refinement) {
  space_.refresh_momenta(stream(RandomUse::momenta, number));
  space_.settle();
  const GaugeMeasurement before = space_.measurement();
  double dh = -before.kinetic_energy;
  int part = 0;
  for_each_term(scales_, [&](ActionTerm& term) {
    dh -= term.refresh(stream(RandomUse::pseudofermions, number, part++));
  });

  for (int piece = 0; piece < refinement; ++piece) {
    integrate(space_, scales_, options_.length / refinement, [this] {
      if (should_stop_ && should_stop_()) throw StepAbandoned();
    });
  }
  space_.settle();
  dh += space_.measurement().kinetic_energy;
  for_each_term(scales_, [&](ActionTerm& term) { dh += term.energy(); });
  if (!std::isfinite(dh)) throw NumericalError("dH is not finite; raise `steps`");
  return {before, dh, dh < space_.volume()};
}

// An unstable trajectory ends on random links, where light quarks make the next one unstable too.
HmcChain::Proposal HmcChain::propose_stably(Index number) {
  constexpr int finest = 16;
  Proposal proposal = propose(number);
  for (int refinement = 2; !proposal.stable && refinement <= finest; refinement *= 2) {
    log::info("trajectory {} was unstable, with dH {:.3g}; taking it again in {} steps", number + 1,
              proposal.dh, refinement * steps());
    space_.restore();
    proposal = propose(number, refinement);
  }
  return proposal;
}

std::vector<double> HmcChain::trajectory(Index number) {
  const bool unjudged = number < options_.unjudged;
  const auto [before, dh, stable] = unjudged ? propose_stably(number) : propose(number);
  // Far from equilibrium it could overflow.
  const double weight = std::exp(std::min(-dh, 300.0));
  const bool accepted =
      unjudged ? stable : SiteRandom(stream(RandomUse::accept_step, number), 0).uniform() < weight;
  if (!accepted) space_.restore();
  const GaugeMeasurement kept = accepted ? space_.measurement() : before;
  note_verdict(number, dh, accepted);

  std::vector<double> row{kept.plaquette,
                          dh,
                          weight,
                          accepted ? 1.0 : 0.0,
                          kept.polyakov_loop.real(),
                          kept.polyakov_loop.imag(),
                          static_cast<double>(context_.iterations)};
  if (condensate_) {
    double sum = 0;
    for (int i = 0; i < options_.noise_vectors; ++i) {
      sum += condensate_->estimate(stream(RandomUse::condensate, number, i));
    }
    row.push_back(sum / options_.noise_vectors);
  }
  return row;
}

void HmcChain::note_verdict(Index number, double dh, bool accepted) {
  log::debug("trajectory {}: dH {:.4f}, {}, {} iterations", number + 1, dh,
             accepted ? "accepted" : "rejected", context_.iterations);
  constexpr Index stuck = 15;
  rejections_in_a_row_ = accepted ? 0 : rejections_in_a_row_ + 1;
  if (rejections_in_a_row_ != stuck) return;
  log::warning(
      "{} trajectories in a row were rejected, the last with dH {:.3g}; raise `steps` from {}",
      stuck, dh, steps());
}

RandomStream HmcChain::stream(RandomUse use, Index trajectory, int part) const {
  return {with_stream_seed(options_.random), use, streams_per_trajectory * trajectory + part};
}

Names HmcChain::describe_terms() const {
  Names descriptions;
  for_each_term(scales_, [&](ActionTerm& term) { descriptions.push_back(term.description()); });
  return descriptions;
}

TrajectoryTimes HmcChain::times() const {
  if (times_.empty()) return {};
  const auto counted = std::span(times_).subspan(times_.size() > 1 ? 1 : 0);
  TrajectoryTimes mean{0, 0};
  for (const TrajectoryTimes& each : counted) {
    mean.seconds += each.seconds / static_cast<double>(counted.size());
    mean.solver_seconds += each.solver_seconds / static_cast<double>(counted.size());
  }
  return mean;
}

}  // namespace wcg
