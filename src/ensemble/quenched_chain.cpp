#include "ensemble/quenched_chain.h"

#include "gauge/heat_bath.h"
#include "gauge/moving_links.h"

namespace wcg {

QuenchedChain::QuenchedChain(Backend& backend, const QuenchedOptions& options) : options_(options) {
  validate_chain(options.beta, options.random);
  if (options.overrelaxations < 0) throw InputError("the over-relaxations cannot be negative");
  require_local_updates(options.action, backend.geometry());
  links_ = backend.make_field(moving_link_type(backend));
}

Parameters QuenchedChain::parameters() const {
  Parameters parameters =
      chain_parameters("generate", options_.action, options_.beta, options_.random);
  parameters["--overrelax"] = std::to_string(options_.overrelaxations);
  return parameters;
}

std::vector<double> QuenchedChain::advance(Index first, Index end) {
  std::vector<Sums> actions;
  for (Index step = first; step < end; ++step) {
    heat_bath_sweep(*links_, options_.beta, with_stream_seed(options_.random), step,
                    options_.action);
    for (int i = 0; i < options_.overrelaxations; ++i)
      overrelaxation_sweep(*links_, options_.action);
    actions.push_back(plaquette_action(*links_));
  }
  std::vector<double> plaquettes(actions.size());
  std::ranges::transform(actions, plaquettes.begin(), [&](const Sums& action) {
    return mean_plaquette(action, links_->geometry());
  });
  return plaquettes;
}

}  // namespace wcg
