#pragma once

#include "gl/buffer.h"
#include "gpu/reducer.h"

namespace wcg::gpu {

/// Sums in one dispatch, which also writes the total straight into host memory.
class ComputeReducer final : public Reducer {
 public:
  explicit ComputeReducer(const Area& area);

 private:
  void sum_into(int slot, gl::Pass first, gl::Texture& ring) override;
  std::function<void()> start_reading() override;
  glm::dvec4 host_value(int slot) const override;

  glm::ivec2 groups_;
  gl::Buffer group_sums_;
  gl::Buffer host_ring_;
};

}  // namespace wcg::gpu
