#include "gl/fence.h"

#include "gl/functions.h"
#include "gl/handle.h"

namespace wcg::gl {

Fence::Fence()
    : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
            [](void* sync) { glDeleteSync(static_cast<GLsync>(sync)); }) {
  glFlush();
}

void Fence::wait() const {
  constexpr GLuint64 one_second = 1'000'000'000;
  while (glClientWaitSync(static_cast<GLsync>(sync_.get()), 0, one_second) == GL_TIMEOUT_EXPIRED) {
    check_errors("running shaders");
  }
  check_errors("running shaders");
}

}  // namespace wcg::gl
