#pragma once

#include <cstddef>

#include "gl/fence.h"
#include "gl/handle.h"

namespace wcg::gl {

/// A storage buffer for compute passes, zero at first.
class Buffer {
 public:
  enum class Access { device_only, mapped };

  Buffer(std::size_t bytes, Access access);

  unsigned id() const { return handle_.id(); }
  Usage& usage() const { return usage_; }

  /// What shaders have written to mapped buffers so far shows in them at this fence.
  static Fence publish();
  /// The mapping is persistent because NVIDIA's driver has returned stale values from
  /// glGetBufferSubData.
  void* mapped() const { return mapped_; }

 private:
  Handle handle_;
  void* mapped_ = nullptr;
  mutable Usage usage_;
};

Handle make_buffer();

}  // namespace wcg::gl
