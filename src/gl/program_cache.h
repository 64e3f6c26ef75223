#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "gl/launch.h"
#include "gl/pass.h"
#include "gl/program.h"
#include "gl/shader_library.h"

namespace wcg::gl {

/// Wraps a pass's kernel for its stage, and compiles each variant once.
class ProgramCache {
 public:
  /// Output i of the pass is on image unit i.
  std::shared_ptr<Program> program(const Pass& pass, const Launch& launch);
  /// Only starts compiling it, so that a driver can work on several at once.
  const std::shared_ptr<Program>& start(const Pass& pass, const Launch& launch);

  /// Compiles from these files from now on.
  void use_files(ShaderFiles files);

 private:
  Program build(const Pass& pass, const Launch& launch) const;

  ShaderFiles files_ = embedded_shaders();
  std::unordered_map<std::string, std::shared_ptr<Program>> programs_;
};

}  // namespace wcg::gl
