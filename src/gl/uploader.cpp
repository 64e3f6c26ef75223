#include "gl/uploader.h"

#include "gl/downloader.h"

namespace wcg::gl {

void* Uploader::room(Stage stage, std::size_t bytes) {
  if (stage == Stage::fragment) {
    pixels_.resize(bytes);
    return pixels_.data();
  }
  turn_ = 1 - turn_;
  Slot& slot = slots_[turn_];
  if (slot.fetched) slot.fetched->wait();
  if (!slot.buffer || slot.bytes < bytes) {
    slot.buffer.emplace(bytes, Buffer::Access::mapped);
    slot.bytes = bytes;
  }
  return slot.buffer->mapped();
}

// NVIDIA's glTexSubImage moves 1 GB/s, and even from a mapped buffer only 3 into a new texture.
void Uploader::send(Stage stage, Texture& texture, int first_row, int rows, int first_layer,
                    int layers) {
  Slot& slot = slots_[turn_];
  if (stage == Stage::fragment || !slot.buffer)
    return texture.upload(first_row, rows, first_layer, layers, pixels_.data());
  Pass pass;
  pass.include("gl/upload.glsl")
      .define("TEXEL", texture.format() == Format::rgba32ui ? "uvec4" : "vec4")
      .uniform("band", glm::ivec4(first_row, first_layer, layers, 0))
      .output("target", texture)
      .buffer(*slot.buffer);
  queue_.run(pass, band_launch(texture, rows));
  slot.fetched.emplace();
}

}  // namespace wcg::gl
