#include "spin/cell_textures.h"

namespace wcg::spin {
namespace {

std::vector<gl::Texture> make_cell_textures(const Board& board, int count) {
  std::vector<gl::Texture> textures;
  textures.reserve(count);
  for (int i = 0; i < count; ++i) {
    textures.emplace_back(gl::Format::r32ui, glm::ivec2(board.size() / count, board.rows()), 1);
  }
  return textures;
}

}  // namespace

CellTextures::CellTextures(const Board& board, Layout layout)
    : board_(board),
      textures_(make_cell_textures(board, layout == Layout::split ? 2 : 1)),
      spare_(gl::Format::r32ui, textures_.front().size(), 1) {}

void CellTextures::upload(const std::vector<std::uint32_t>& cells) {
  std::vector<std::uint32_t> texels(cells.size() / textures_.size());
  for (int n = 0; n < std::ssize(textures_); ++n) {
    parallel_for(std::ssize(texels), [&](Index i) { texels[i] = cells[cell_at(n, i)]; });
    textures_[n].upload(0, board_.rows(), 0, 1, texels.data());
  }
}

std::vector<std::uint32_t> CellTextures::download() const {
  std::vector<std::uint32_t> cells(board_.cells());
  std::vector<std::uint32_t> texels(cells.size() / textures_.size());
  for (int n = 0; n < std::ssize(textures_); ++n) {
    textures_[n].download(0, board_.rows(), 0, texels.data());
    parallel_for(std::ssize(texels), [&](Index i) { cells[cell_at(n, i)] = texels[i]; });
  }
  return cells;
}

Index CellTextures::cell_at(int texture, Index texel) const {
  if (textures_.size() == 1) return texel;
  const int per_row = board_.size() / 2;
  const auto y = static_cast<int>(texel / per_row);
  return Board::column(texture, static_cast<int>(texel % per_row), y) + Index{board_.size()} * y;
}

}  // namespace wcg::spin
