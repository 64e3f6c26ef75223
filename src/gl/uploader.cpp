#include "gl/uploader.h"

#include <memory>

#include "gl/functions.h"

namespace wcg::gl {

void* Uploader::room(std::size_t bytes) {
  if (!can_map_) {
    plain_.resize(bytes);
    return plain_.data();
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

void Uploader::send(Texture& texture, int first_row, int rows, int first_layer, int layers) {
  Slot& slot = slots_[turn_];
  if (!slot.buffer) return texture.upload(first_row, rows, first_layer, layers, plain_.data());
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, slot.buffer->id());
  const std::shared_ptr<void> unbind(nullptr,
                                     [](void*) { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); });
  texture.upload(first_row, rows, first_layer, layers, nullptr);
  slot.fetched.emplace();
}

}  // namespace wcg::gl
