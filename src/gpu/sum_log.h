#pragma once

#include <glm/vec3.hpp>

#include <memory>
#include <vector>

#include "gpu/reducer.h"

namespace wcg::gpu {

/// A series of sums of three numbers over the sites. The host fetches many at once, so that a
/// measurement does not stall the device.
class SumLog {
 public:
  explicit SumLog(const Reducer::Area& area);

  /// For a pass to write each site's numbers to, in the first three channels.
  gl::Texture& addends() { return addends_; }
  /// Queues the sum of what addends() holds.
  void record();
  /// Waits for the sums recorded since the last call.
  std::vector<glm::dvec3> take();

 private:
  void fetch();

  gl::Texture addends_;
  std::unique_ptr<Reducer> reducer_;
  std::vector<Sums> queued_;
  std::vector<glm::dvec3> fetched_;
};

}  // namespace wcg::gpu
