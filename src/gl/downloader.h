#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "gl/queue.h"

namespace wcg::gl {

/// Over whole rows, with warps along them as in a buffer.
inline Launch band_launch(const Texture& texture, int rows) {
  return {Stage::compute, {texture.size().x, rows}, 1, {.group = {32, 8}, .warp_width = 32}};
}

/// The compute pass that copies such a band as below into a mapped buffer.
PreparedPass prepare_download(Queue& queue, const Texture& texture, int first_row, int rows,
                              int first_layer, int layers, Buffer& to);

/// Brings bands of textures with 16-byte texels to the host.
class Downloader {
 public:
  explicit Downloader(Queue& queue) : queue_(queue) {}

  /// Whole rows of consecutive layers, layer by layer. They stay valid until the next call.
  const void* download(Stage stage, const Texture& texture, int first_row, int rows,
                       int first_layer, int layers);

 private:
  Queue& queue_;
  std::vector<std::byte> pixels_;
  std::optional<Buffer> mapped_;
  std::size_t mapped_bytes_ = 0;
};

}  // namespace wcg::gl
