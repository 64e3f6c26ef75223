#pragma once

#include "core/parallel.h"
#include "spin/model.h"

namespace wcg::spin {

/// Whether the two colours of the chess board have a texture each, or share one.
enum class Layout { split, interleaved };

inline Names names_of(Layout /*tag*/) { return {"split", "interleaved"}; }

/// The lattice, cut into bands of rows that lie on top of each other. A cell holds the spin of each
/// band at one place. Its spins have the same colour, and share one sequence of random numbers.
class Board {
 public:
  /// Throws an InputError unless `size` is even and positive.
  Board(Model model, int size) : model_(model), size_(size) {
    if (size <= 0 || size % 2 != 0) {
      throw InputError("`size` must be even and positive for a chess board, not {}", size);
    }
    // Ising spins are the bits of a word. Each band needs an even number of rows.
    if (model == Model::ising) bands_ = 32;
    while (size / 2 % bands_ != 0) --bands_;
  }

  Model model() const { return model_; }
  int size() const { return size_; }
  int bands() const { return bands_; }
  int rows() const { return size_ / bands_; }
  Index sites() const { return Index{size_} * size_; }
  /// They are numbered like the sites of the first band, with x fastest.
  Index cells() const { return Index{size_} * rows(); }

  /// The x of the nth cell of a colour in row y.
  static int column(int colour, int n, int y) { return 2 * n + (y + colour) % 2; }

 private:
  Model model_;
  int size_;
  int bands_ = 1;
};

}  // namespace wcg::spin
