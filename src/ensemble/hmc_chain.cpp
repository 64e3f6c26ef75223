#include "ensemble/hmc_chain.h"

#include "core/log.h"
#include "core/stopwatch.h"
#include "fermion/method_choice.h"
#include "hmc/multigrid_force_solver.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

constexpr const char* tuner_key = "tuner";

const HmcOptions& validated(const HmcOptions& options) {
  validate_chain(options.beta, options.random);
  options.validate();
  return options;
}

template <typename Scales, typename Visit>
void for_each_term(Scales& scales, const Visit& visit) {
  for (auto& scale : scales) {
    for (auto& each : scale.terms) visit(each);
  }
}

/// Of a list, as an option takes it.
template <typename List, typename Part = std::identity>
std::string listed(const List& list, const Part& part = {}) {
  Names texts;
  for (const auto& each : list) texts.push_back(fmt::format("{}", std::invoke(part, each)));
  return join(texts, ",");
}

}  // namespace

HmcChain::HmcChain(Context& context, const Geometry& geometry, const HmcOptions& options)
    : options_(validated(options)),
      space_(context, geometry, options.action().smearing),
      context_{space_, options.goals},
      scales_(make_time_scales(context_, options, options.steps_on(geometry))) {
  if (options.noise_vectors > 0) condensate_ = Condensate::make(context_, options.action());
  if (options.multigrid == true) uses_multigrid_ = scales_[0].terms[0].term->use_multigrid();
  // Fewer would tell less than the guess knows.
  constexpr Index least_tuned = 5;
  if (!options.steps && options.tuned - options.unjudged >= least_tuned)
    tuner_.emplace(steps(), options.order);
}

Parameters HmcChain::parameters() const {
  const Action& action = options_.action();
  const auto of_each = [&](double Action::*parameter) {
    return listed(options_.quarks, [&](const SeaQuark& quark) { return quark.action.*parameter; });
  };
  Parameters parameters =
      chain_parameters("hmc", options_.gauge_action, options_.beta, options_.random);
  parameters.insert({{"--action", name(action.kind)},
                     {"--boundary", name(action.boundary)},
                     {"--flavours", listed(options_.quarks, &SeaQuark::flavours)},
                     {"--smear-links", action.smearing.is_none() ? "" : to_string(action.smearing)},
                     {"--noise", std::to_string(options_.noise_vectors)}});
  parameters[action.takes_kappa() ? "--kappa" : "--mass"] =
      of_each(action.takes_kappa() ? &Action::kappa : &Action::mass);
  if (action.traits().takes_csw) parameters["--csw"] = fmt::format("{}", action.csw);
  if (action.traits().takes_mu) parameters["--mu"] = of_each(&Action::mu);
  if (action.kind == ActionKind::hisq)
    parameters["--naik-epsilon"] = of_each(&Action::naik_epsilon);
  if (action.is_overlap()) {
    parameters.insert({{"--rho", fmt::format("{}", action.rho)},
                       {"--ghost-mu", fmt::format("{}", options_.ghost_mu)}});
  }
  return parameters;
}

Parameters HmcChain::tuning() const {
  return {{"--steps", std::to_string(steps())},
          {"--gauge-steps", std::to_string(options_.steps_of_gauge_force())},
          {"--length", fmt::format("{}", options_.length)},
          {"--order", options_.order == 2 ? "" : std::to_string(options_.order)},
          {"--hasenbusch", options_.hasenbusch.empty() ? "none" : listed(options_.hasenbusch)},
          {"--hasenbusch-steps", scales_.size() > 2 ? listed(options_.steps_of_hasenbusch()) : ""},
          {"--solver", uses_multigrid_ ? "multigrid" : ""},
          {"--tol", fmt::format("{}", options_.goals.energy_tolerance)},
          {"--force-tol", fmt::format("{}", options_.goals.force_tolerance)}};
}

Parameters HmcChain::learned() const { return {{tuner_key, tuner_ ? tuner_->state() : ""}}; }

void HmcChain::recall(const Parameters& header) {
  if (!options_.multigrid && header.contains("--solver"))
    uses_multigrid_ = scales_[0].terms[0].term->use_multigrid();
  if (options_.steps) return;
  is_guess_ = false;
  // As many forces in the same time.
  const int stored_order = header.contains("--order") ? 4 : 2;
  const double stretch = options_.length /
                         parse_real(header.at("--length"), "the checkpoint's length") *
                         forces_per_step(stored_order) / forces_per_step(options_.order);
  const auto stored =
      static_cast<double>(parse_integer(header.at("--steps"), "the checkpoint's steps", 1));
  scales_.front().steps = static_cast<int>(std::ceil(stretch * stored - 1e-9));
  if (!header.contains(tuner_key)) tuner_.reset();
  if (tuner_ && scales_.front().steps == stored) {
    tuner_->restore(header.at(tuner_key));
  } else if (tuner_) {
    tuner_.emplace(steps(), options_.order);
  }
}

Names HmcChain::observables() const {
  Names names{"plaquette",          "dh",        "exp_minus_dh", "acceptance", "polyakov",
              "polyakov_imaginary", "iterations"};
  if (condensate_) names.emplace_back("condensate");
  names.emplace_back("integrator_steps");
  for_each_term(scales_, [&](const ScheduledTerm& each) {
    names.push_back("force_" + each.name);
    if (each.term->solves()) names.push_back("iterations_" + each.name);
  });
  return names;
}

std::vector<double> HmcChain::advance(Index first, Index end) {
  if (std::exchange(is_guess_, false) && !tuner_)
    log::info(
        "{} steps are a guess, which so short a thermalization cannot tune; give those of an "
        "earlier run as `steps`",
        steps());
  std::vector<double> rows;
  for (Index number = first; number < end; ++number) {
    const WorkClock clock;
    context_.iterations = 0;
    context_.solver_seconds = 0;
    for_each_term(scales_, [](ScheduledTerm& each) { each.work = {}; });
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
    for_each_term(scales_, [&](const ScheduledTerm& each) {
      times_.back().force_seconds[each.name] =
          each.work.first_seconds * static_cast<double>(each.work.forces);
    });
  }
  return rows;
}

bool HmcChain::has_moved(const std::vector<std::vector<double>>& columns) const {
  const Names names = observables();
  return std::ranges::count(columns[std::ranges::find(names, "acceptance") - names.begin()], 1) > 0;
}

HmcChain::Proposal HmcChain::propose(Index number, int refinement) {
  space_.refresh_momenta(stream(RandomUse::momenta, number));
  space_.settle();
  const GaugeMeasurement before = space_.measurement();
  double dh = -before.kinetic_energy;
  int part = 0;
  for_each_term(scales_, [&](const ScheduledTerm& each) {
    dh -= each.term->refresh(stream(RandomUse::pseudofermions, number, part++));
  });

  for (int piece = 0; piece < refinement; ++piece) {
    integrate(context_, scales_, options_.order, options_.length / refinement, [this] {
      if (should_stop_ && should_stop_()) throw StepAbandoned();
    });
  }
  space_.settle();
  dh += space_.measurement().kinetic_energy;
  for_each_term(scales_, [&](const ScheduledTerm& each) { dh += each.term->energy(); });
  if (!std::isfinite(dh)) throw NumericalError("dH is not finite; raise `steps`");
  return {before, dh, dh < space_.volume() && !space_.has_wild_momentum()};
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
      stable &&
      (unjudged || SiteRandom(stream(RandomUse::accept_step, number), 0).uniform() < weight);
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
  row.push_back(steps());
  for_each_term(scales_, [&](const ScheduledTerm& each) {
    row.push_back(each.work.first_size);
    if (each.term->solves()) row.push_back(static_cast<double>(each.work.iterations));
  });
  if (!unjudged && number < options_.tuned) consider_multigrid();
  if (tuner_ && !unjudged) tune(number, dh);
  return row;
}

void HmcChain::consider_multigrid() {
  const ScheduledTerm& lightest = scales_[0].terms[0];
  const double cg_steps =
      static_cast<double>(lightest.work.iterations) / static_cast<double>(lightest.work.forces);
  if (options_.multigrid || uses_multigrid_ ||
      !is_multigrid_cheaper_for_a_force(cg_steps, MultigridForceSolver::tolerance(options_.goals)))
    return;
  try {
    uses_multigrid_ = lightest.term->use_multigrid();
    if (uses_multigrid_) log::info("the force of {} takes multigrid from now on", lightest.name);
  } catch (const ResourceError& error) {
    log::info("multigrid would be faster, but there is too little memory for it");
    log::debug("{}", error.what());
    options_.multigrid = false;
  }
}

void HmcChain::tune(Index number, double dh) {
  tuner_->hear(dh);
  const bool is_last = number + 1 >= options_.tuned;
  scales_.front().steps = is_last ? tuner_->final_steps() : tuner_->steps();
  if (!is_last) return;
  log::info("trajectories take {} steps from now on", steps());
  tuner_.reset();
}

void HmcChain::note_verdict(Index number, double dh, bool accepted) {
  log::debug("trajectory {}: {} steps, dH {:.4f}, {}, {} iterations", number + 1, steps(), dh,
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
  for_each_term(scales_, [&](const ScheduledTerm& each) {
    descriptions.push_back(each.term->description());
  });
  return descriptions;
}

TrajectoryTimes HmcChain::times() const {
  if (times_.empty()) return {};
  const auto counted = std::span(times_).subspan(times_.size() > 1 ? 1 : 0);
  TrajectoryTimes mean{0, 0};
  for (const TrajectoryTimes& each : counted) {
    mean.seconds += each.seconds / static_cast<double>(counted.size());
    for (const auto& [term, seconds] : each.force_seconds)
      mean.force_seconds[term] += seconds / static_cast<double>(counted.size());
    mean.solver_seconds += each.solver_seconds / static_cast<double>(counted.size());
  }
  return mean;
}

}  // namespace wcg
