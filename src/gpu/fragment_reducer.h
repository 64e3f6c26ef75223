#pragma once

#include <array>
#include <vector>

#include "gpu/reducer.h"

namespace wcg::gpu {

/// Shrinks the texture by blocks until one texel is left.
class FragmentReducer final : public Reducer {
 public:
  explicit FragmentReducer(const Area& area);

 private:
  void sum_into(int slot, const Addends& addends) override;
  std::function<void()> start_reading() override;
  glm::dvec4 host_value(int slot) const override { return host_ring_[slot]; }

  std::vector<gl::Texture> levels_;
  std::array<glm::vec4, ring_size> host_ring_{};
};

}  // namespace wcg::gpu
