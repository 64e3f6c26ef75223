#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "gl/buffer.h"
#include "gl/texture.h"

namespace wcg::gl {

/// Takes bands of textures to the device. From plain memory NVIDIA's driver moves about 1 GB/s, so
/// the device fetches one mapped buffer while the host fills another.
class Uploader {
 public:
  explicit Uploader(bool can_map) : can_map_(can_map) {}

  /// Where to put the texels for the next send().
  void* room(std::size_t bytes);
  /// As Texture::upload().
  void send(Texture& texture, int first_row, int rows, int first_layer, int layers);

 private:
  struct Slot {
    std::optional<Buffer> buffer;
    std::size_t bytes = 0;
    std::optional<Fence> fetched;
  };

  bool can_map_;
  std::vector<std::byte> plain_;
  std::array<Slot, 2> slots_;
  int turn_ = 0;
};

}  // namespace wcg::gl
