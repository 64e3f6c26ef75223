#pragma once

#include <vector>

#include "gl/texture.h"
#include "spin/board.h"

namespace wcg::spin {

/// A word for each cell of a board, in either layout.
class CellTextures {
 public:
  CellTextures(const Board& board, Layout layout);

  /// In the order of the cells' numbers.
  void upload(const std::vector<std::uint32_t>& cells);
  std::vector<std::uint32_t> download() const;

  /// The texture that holds this colour.
  gl::Texture& of(int colour) { return textures_[colour % textures_.size()]; }
  /// A pass cannot write a texture that it samples. It writes this, which then takes that one's
  /// place.
  gl::Texture& spare() { return spare_; }
  void take_spare_as(int colour) { std::swap(spare_, of(colour)); }

 private:
  Index cell_at(int texture, Index texel) const;

  Board board_;
  std::vector<gl::Texture> textures_;
  gl::Texture spare_;
};

}  // namespace wcg::spin
