#pragma once

#include <map>
#include <tuple>

#include "gl/buffer.h"
#include "gpu/reducer.h"

namespace wcg::gpu {

/// Sums in one dispatch, which also writes the total straight into host memory.
class ComputeReducer final : public Reducer {
 public:
  explicit ComputeReducer(const Area& area);

  bool attach_to(gl::Pass& pass) override;

 private:
  void bind_total(gl::Pass& pass);
  void sum_into(int slot, const Addends& addends) override;
  std::function<void()> start_reading() override;
  glm::dvec4 host_value(int slot) const override;

  bool is_small_;
  gl::Buffer patch_sums_;
  gl::Buffer host_ring_;
  std::map<std::tuple<const gl::Texture*, std::uint64_t, int, bool>, gl::PreparedPass> passes_;
};

}  // namespace wcg::gpu
