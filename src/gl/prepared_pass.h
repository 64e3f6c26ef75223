#pragma once

#include <memory>
#include <vector>

#include "gl/launch.h"
#include "gl/pass.h"
#include "gl/program.h"

namespace wcg::gl {

/// A Pass whose program and uniforms have been looked up. On a small lattice that takes as long as
/// the kernel, so passes that repeat are kept in this form. Its textures must outlive it.
struct PreparedPass {
  struct Setting {
    UniformSlot* slot;
    UniformValue value;
  };

  Pass pass;
  Launch launch;
  std::shared_ptr<Program> program;
  /// In the order of the pass's uniforms, and then those of the stage. Values may be changed.
  std::vector<Setting> settings;
};

}  // namespace wcg::gl
