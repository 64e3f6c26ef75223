#include "update/quenched_chain.h"

namespace wcg::update {

void QuenchedChain::validate(const QuenchedOptions& options) {
  // Beyond this, the fluctuations of a link drown in single precision.
  constexpr double largest_beta = 1e5;
  if (!(options.beta >= 0 && options.beta <= largest_beta)) {
    throw InputError("--beta must lie between 0 and {}, not at {}; 5.7 to 6.5 is usual",
                     largest_beta, options.beta);
  }
  if (options.random.generator == Generator::lcg) {
    throw InputError(
        "the LCG has one cycle of 2^32 numbers, which a gauge field soon uses up; use --rng "
        "philox");
  }
  if (has_too_few_rounds(options.random)) {
    throw InputError("TEA's numbers are correlated after {} rounds; use --tea-rounds {} or more",
                     options.random.tea_rounds, sound_tea_rounds);
  }
}

QuenchedChain::QuenchedChain(const gpu::Executor& executor, const Geometry& geometry,
                             const QuenchedOptions& options)
    : options_(options), backend_(executor.name()) {
  validate(options);
  updater_ = LocalUpdater::make(executor, geometry);
}

Parameters QuenchedChain::parameters() const {
  const RandomOptions& random = options_.random;
  Parameters parameters{{"command", "generate"},
                        {"--beta", fmt::format("{}", options_.beta)},
                        {"--overrelax", std::to_string(options_.overrelaxations)},
                        {"--rng", name(random.generator)},
                        {"--seed", std::to_string(random.seed)}};
  if (random.generator == Generator::tea) {
    parameters["--tea-rounds"] = std::to_string(random.tea_rounds);
  }
  return parameters;
}

std::vector<double> QuenchedChain::advance(Index first, Index end) {
  for (Index step = first; step < end; ++step) {
    updater_->heat_bath_sweep(options_.beta, options_.random, step);
    for (int i = 0; i < options_.overrelaxations; ++i) updater_->overrelaxation_sweep();
    updater_->measure_plaquette();
  }
  return updater_->take_plaquettes();
}

}  // namespace wcg::update
