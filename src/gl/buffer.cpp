#include "gl/buffer.h"

#include <vector>

#include "gl/functions.h"

namespace wcg::gl {

Handle make_buffer() {
  GLuint id = 0;
  glGenBuffers(1, &id);
  return {id, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

Buffer::Buffer(std::size_t bytes, Access access) : handle_(make_buffer()) {
  const GLbitfield flags =
      access == Access::mapped
          ? GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT
          : 0;
  const std::vector<std::byte> zeros(bytes);
  const auto size = static_cast<GLsizeiptr>(bytes);
  glBindBuffer(GL_SHADER_STORAGE_BUFFER, id());
  glBufferStorage(GL_SHADER_STORAGE_BUFFER, size, zeros.data(),
                  flags != 0 ? flags | GL_CLIENT_STORAGE_BIT : 0);
  if (flags != 0) mapped_ = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, size, flags);
  check_errors("making a buffer");
}

Fence Buffer::publish() {
  glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
  return {};
}

}  // namespace wcg::gl
