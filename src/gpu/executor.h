#pragma once

#include <limits>
#include <memory>
#include <string>

#include "gl/device.h"

namespace wcg::gpu {

/// Who does a piece of work: a shader stage on a device or, without a device, the host.
struct Executor {
  std::shared_ptr<gl::Device> device;
  gl::Stage stage = gl::Stage::fragment;
  /// With more sites of one parity, the compute stage interleaves its textures. Below that, working
  /// out the addresses costs more than it saves.
  long most_plain_sites = 1 << 19;

  /// The compute stage, with textures that a pass can read together with this executor's.
  Executor for_doubles() const {
    if (stage == gl::Stage::compute) return *this;
    return {device, gl::Stage::compute, std::numeric_limits<long>::max()};
  }

  std::string name() const { return device ? wcg::name(stage) : "cpu"; }
};

}  // namespace wcg::gpu
