#include "update/local_updater.h"

namespace wcg::update {

std::unique_ptr<LocalUpdater> LocalUpdater::make(const gpu::Executor& executor,
                                                 const Geometry& geometry) {
  return executor.device ? make_device_updater(executor, geometry) : make_host_updater(geometry);
}

void LocalUpdater::heat_bath_sweep(double beta, const RandomOptions& random, Index sweep) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const RandomStream stream(random, RandomUse::heat_bath, dimensions * sweep + mu);
    for (const Parity parity : both_parities) heat_bath(parity, mu, beta, stream);
  }
}

void LocalUpdater::overrelaxation_sweep() {
  for (int mu = 0; mu < dimensions; ++mu) {
    for (const Parity parity : both_parities) overrelax(parity, mu);
  }
}

}  // namespace wcg::update
