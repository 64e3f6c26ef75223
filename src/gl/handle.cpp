#include "gl/handle.h"

#include "core/error.h"
#include "gl/functions.h"

namespace wcg::gl {

void check_errors(const char* doing) {
  const GLenum error = glGetError();
  if (error == GL_CONTEXT_LOST ||
      (has_extension("GL_KHR_robustness") && glGetGraphicsResetStatus() != GL_NO_ERROR)) {
    throw ResourceError(
        "the driver reset the GPU while {}, and its fields are lost; if this happens again, use a "
        "smaller lattice or a `device` that drives no screen",
        doing);
  }
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) {
    throw ResourceError("the GPU ran out of memory while {}; use a smaller lattice", doing);
  }
  throw ResourceError("OpenGL error {:#x} while {}; try another `backend` or `device`", error,
                      doing);
}

}  // namespace wcg::gl
