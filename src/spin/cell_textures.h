#pragma once

#include <vector>

#include "spin/board.h"
#include "spin/rewriter.h"

namespace wcg::spin {

/// A word for each cell of a board, in either layout.
class CellTextures {
 public:
  CellTextures(gl::Stage stage, const Board& board, Layout layout);

  /// In the order of the cells' numbers.
  void upload(const std::vector<std::uint32_t>& cells);
  std::vector<std::uint32_t> download() const;

  /// The texture that holds this colour.
  gl::Texture& of(int colour) { return textures_[colour % textures_.size()]; }
  Rewriter& rewriter() { return rewriter_; }

 private:
  Index cell_at(int texture, Index texel) const;

  Board board_;
  std::vector<gl::Texture> textures_;
  Rewriter rewriter_;
};

}  // namespace wcg::spin
