#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "gl/queue.h"

namespace wcg::gl {

/// Takes bands of textures with 16-byte texels to the device. In the compute stage, a pass fetches
/// one while the host fills the next.
class Uploader {
 public:
  explicit Uploader(Queue& queue) : queue_(queue) {}

  /// Where to put the texels for the next send().
  void* room(Stage stage, std::size_t bytes);
  /// As Texture::upload().
  void send(Stage stage, Texture& texture, int first_row, int rows, int first_layer, int layers);

 private:
  struct Slot {
    std::optional<Buffer> buffer;
    std::size_t bytes = 0;
    std::optional<Fence> fetched;
  };

  Queue& queue_;
  std::vector<std::byte> pixels_;
  std::array<Slot, 2> slots_;
  int turn_ = 0;
};

}  // namespace wcg::gl
