#pragma once

#include <memory>
#include <vector>

#include "gpu/executor.h"
#include "lattice/field.h"
#include "lattice/gauge_field.h"
#include "lattice/random_stream.h"

namespace wcg::update {

/// Links, wherever they live, and the updates of the Wilson action that change each link on its
/// own. The links of one direction and parity share no plaquette, so they change together.
class LocalUpdater {
 public:
  /// With undefined links.
  static std::unique_ptr<LocalUpdater> make(const gpu::Executor& executor,
                                            const Geometry& geometry);
  virtual ~LocalUpdater() = default;

  virtual Precision precision() const = 0;
  virtual void set_links(const GaugeField& gauge) = 0;
  /// What set_links() needs to restore every bit.
  virtual GaugeField links() const = 0;

  /// Both work through three SU(2) subgroups, and then make the link unitary again.
  virtual void heat_bath(Parity parity, int mu, double beta, const RandomStream& stream) = 0;
  virtual void overrelax(Parity parity, int mu) = 0;

  /// Notes the mean plaquette, without waiting for it.
  virtual void measure_plaquette() = 0;
  /// Waits for the plaquettes noted since the last call.
  virtual std::vector<double> take_plaquettes() = 0;

  /// Every link once. `sweep` chooses the random numbers, which cannot be the LCG's.
  void heat_bath_sweep(double beta, const RandomOptions& random, Index sweep);
  void overrelaxation_sweep();
};

std::unique_ptr<LocalUpdater> make_host_updater(const Geometry& geometry);
std::unique_ptr<LocalUpdater> make_device_updater(const gpu::Executor& executor,
                                                  const Geometry& geometry);

}  // namespace wcg::update
