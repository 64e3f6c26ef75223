#include "gl/downloader.h"

namespace wcg::gl {

PreparedPass prepare_download(Queue& queue, const Texture& texture, int first_row, int rows,
                              int first_layer, int layers, Buffer& to) {
  Pass pass;
  pass.include("gl/download.glsl")
      .uniform("band", glm::ivec4(first_row, first_layer, layers, 0))
      .input("source", texture)
      .buffer(to);
  return queue.prepare(std::move(pass), band_launch(texture, rows));
}

const void* Downloader::download(Stage stage, const Texture& texture, int first_row, int rows,
                                 int first_layer, int layers) {
  const std::size_t layer_bytes = std::size_t{16} * texture.size().x * rows;
  const std::size_t bytes = layer_bytes * layers;
  if (stage == Stage::fragment) {
    pixels_.resize(bytes);
    for (int layer = 0; layer < layers; ++layer) {
      texture.download(first_row, rows, first_layer + layer, &pixels_[layer * layer_bytes]);
    }
    return pixels_.data();
  }

  // On NVIDIA's driver, glReadPixels of what compute shaders wrote can crawl at 5 MB/s.
  if (mapped_bytes_ < bytes) {
    mapped_.emplace(bytes, Buffer::Access::mapped);
    mapped_bytes_ = bytes;
  }
  queue_.run(prepare_download(queue_, texture, first_row, rows, first_layer, layers, *mapped_));
  Buffer::publish().wait();
  return mapped_->mapped();
}

}  // namespace wcg::gl
