#include "gl/handle.h"

#include <glad/gl.h>

#include "core/error.h"

namespace wcg::gl {

void check_errors(const char* doing) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) {
    throw ResourceError("the GPU ran out of memory while {}; use a smaller lattice", doing);
  }
  throw ResourceError("OpenGL error {:#x} while {}; try another `backend` or `device`", error,
                      doing);
}

}  // namespace wcg::gl
