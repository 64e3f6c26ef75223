#pragma once

#include <cstddef>

#include "gl/texture.h"

namespace wcg::gl {

/// Copies the first layer of a texture to the host without making the host wait for it.
class Readback {
 public:
  /// Queues the copy.
  explicit Readback(const Texture& texture);

  /// Waits for it, and writes the layer to `texels`.
  void finish(void* texels) const;

 private:
  Handle buffer_;
  std::size_t bytes_;
};

}  // namespace wcg::gl
