#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/engine_options.h"
#include "core/communicator.h"
#include "gpu/executor.h"

namespace wcg {

/// What a choice of --backend and --device comes to: a shader stage on an open device, or the host.
class Processor {
 public:
  /// Throws a ResourceError if there is no such device or stage. All `ranks` take the same stage.
  Processor(BackendChoice choice, std::optional<int> device_index,
            const Communicator& ranks = Communicator::world());

  /// The one chosen, or for `automatic` each one that works here, the host last.
  static std::vector<Processor> all(BackendChoice choice, std::optional<int> device_index);

  /// Null for the host.
  const std::shared_ptr<gl::Device>& device() const { return executor_.device; }
  gl::Stage stage() const { return executor_.stage; }
  const gpu::Executor& executor() const { return executor_; }
  /// On every rank, so that all of them take the same path.
  bool is_hardware_gpu() const { return device() && software_ranks_ == 0; }
  BackendChoice choice() const;
  /// Whether double-precision work goes to the device's compute stage, and not to the host. Throws
  /// if that is asked for and cannot be.
  bool has_doubles(CorrectionChoice correction) const;

  /// "fragment", "compute" or "cpu".
  std::string name() const { return executor_.name(); }
  std::string renderer() const;

  /// Logs, once, that a software renderer is slow and what to use instead.
  void warn_if_software() const;

 private:
  gpu::Executor executor_;
  Communicator ranks_;
  int software_ranks_ = 0;
};

}  // namespace wcg
