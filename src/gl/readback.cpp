#include "gl/readback.h"

#include <cstring>

#include "gl/buffer.h"
#include "gl/functions.h"

namespace wcg::gl {

Readback::Readback(const Texture& texture)
    : buffer_(make_buffer()),
      bytes_(std::size_t{1} * texture.size().x * texture.size().y *
             traits(texture.format()).bytes) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes_), nullptr, GL_STREAM_READ);
  texture.download(0, texture.size().y, 0, nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glFlush();
}

void Readback::finish(void* texels) const {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  if (const void* mapped = glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY)) {
    std::memcpy(texels, mapped, bytes_);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  check_errors("reading results back");
}

}  // namespace wcg::gl
