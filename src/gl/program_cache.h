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
  void start(const Pass& pass, const Launch& launch);
  /// Waits for those that were only started.
  void await_started();

  /// Compiles from these files from now on.
  void use_files(ShaderFiles files);

 private:
  const std::shared_ptr<Program>& variant(const Pass& pass, const Launch& launch);
  void await(Program& program) const;
  Program build(const Pass& pass, const Launch& launch) const;

  ShaderFiles files_ = embedded_shaders();
  std::unordered_map<std::string, std::shared_ptr<Program>> programs_;
  std::vector<std::shared_ptr<Program>> started_;
};

}  // namespace wcg::gl
