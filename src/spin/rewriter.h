#pragma once

#include <optional>
#include <utility>

#include "gl/launch.h"
#include "gl/texture.h"

namespace wcg::spin {

/// Lets a pass change a texture that it also reads. The compute stage writes in place. The fragment
/// stage may not, so it draws to a spare, which then changes places with the texture.
class Rewriter {
 public:
  /// For textures of the same shape as `like`.
  Rewriter(gl::Stage stage, const gl::Texture& like) {
    if (stage == gl::Stage::fragment) spare_.emplace(like.format(), like.size(), like.layers());
  }

  bool in_place() const { return !spare_; }
  /// The pass's output.
  gl::Texture& target(gl::Texture& texture) { return spare_ ? *spare_ : texture; }
  /// Once the pass is queued.
  void commit(gl::Texture& texture) {
    if (spare_) std::swap(*spare_, texture);
  }

 private:
  std::optional<gl::Texture> spare_;
};

}  // namespace wcg::spin
