#pragma once

#include <string>
#include <vector>

#include "spin/board.h"

namespace wcg::spin {

/// Writes a PNG file: Ising spins light or dark, and XY angles as hues. Small lattices are
/// magnified.
void write_picture(const std::string& path, const Board& board, const std::vector<Spin>& spins);

}  // namespace wcg::spin
