#include "update/quenched_chain.h"

namespace wcg::update {

QuenchedChain::QuenchedChain(const gpu::Executor& executor, const Geometry& geometry,
                             const QuenchedOptions& options)
    : options_(options), backend_(executor.name()) {
  validate_chain(options.beta, options.random);
  updater_ = LocalUpdater::make(executor, geometry);
}

Parameters QuenchedChain::parameters() const {
  Parameters parameters = chain_parameters("generate", options_.beta, options_.random);
  parameters["--overrelax"] = std::to_string(options_.overrelaxations);
  return parameters;
}

std::vector<double> QuenchedChain::advance(Index first, Index end) {
  for (Index step = first; step < end; ++step) {
    updater_->heat_bath_sweep(options_.beta, with_stream_seed(options_.random), step);
    for (int i = 0; i < options_.overrelaxations; ++i) updater_->overrelaxation_sweep();
    updater_->measure_plaquette();
  }
  return updater_->take_plaquettes();
}

}  // namespace wcg::update
