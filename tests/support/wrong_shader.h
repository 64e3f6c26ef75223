#pragma once

#include <stdexcept>
#include <string>

#include "gl/device.h"
#include "gl/shader_library.h"

namespace wcg::test {

/// While this lives, the device compiles a shader file with `wrong` in the place of `right`.
class WrongShader {
 public:
  WrongShader(gl::Device& device, const std::string& file, const std::string& right,
              const std::string& wrong)
      : device_(device) {
    gl::ShaderFiles files = gl::embedded_shaders();
    std::string& text = files.at(file);
    const std::size_t at = text.find(right);
    if (at == std::string::npos) throw std::logic_error(file + " does not hold " + right);
    text.replace(at, right.size(), wrong);
    device_.queue().programs().use_files(files);
  }
  WrongShader(const WrongShader&) = delete;
  WrongShader& operator=(const WrongShader&) = delete;
  ~WrongShader() { device_.queue().programs().use_files(gl::embedded_shaders()); }

 private:
  gl::Device& device_;
};

}  // namespace wcg::test
