#pragma once

#include <memory>
#include <string>

#include "gl/device.h"

namespace wcg::gpu {

/// Who does a piece of work: a shader stage on a device or, without a device, the host.
struct Executor {
  std::shared_ptr<gl::Device> device;
  gl::Stage stage = gl::Stage::fragment;

  std::string name() const { return device ? wcg::name(stage) : "cpu"; }
};

}  // namespace wcg::gpu
