#pragma once

#include <vector>

#include "gpu/executor.h"

namespace wcg::test {

/// Each stage that the device has. The device stays open, and keeps its shaders, for all tests.
inline std::vector<gpu::Executor> shader_executors() {
  static const auto device = gl::Device::open();
  std::vector<gpu::Executor> executors{{device, gl::Stage::fragment}};
  if (device->info().has_compute) executors.push_back({device, gl::Stage::compute});
  return executors;
}

/// Those and the host.
inline std::vector<gpu::Executor> all_executors() {
  std::vector<gpu::Executor> executors = shader_executors();
  executors.emplace_back();
  return executors;
}

}  // namespace wcg::test
