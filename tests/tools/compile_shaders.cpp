// Compiles dumped shaders with the first device's driver, and runs none. See scripts/check-drivers.

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>

#include "gl/device.h"
#include "gl/shader_library.h"

namespace {

using wcg::gl::ShaderSource;

std::vector<ShaderSource> sources_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  if (path.extension() == ".comp") return {{ShaderSource::Kind::compute, text.str()}};
  const std::string triangle =
      wcg::gl::expand_includes(wcg::gl::embedded_shaders(), "gl/triangle.glsl");
  return {{ShaderSource::Kind::fragment, text.str()},
          {ShaderSource::Kind::vertex, "#version 330 core\n" + triangle}};
}

}  // namespace

int main(int argc, char** argv) try {
  const auto device = wcg::gl::Device::open();
  const wcg::gl::DeviceInfo& info = device->info();
  int rejected = 0;
  for (const char* path : std::span(argv + 1, argv + argc)) {
    try {
      wcg::gl::Program(sources_of(path)).await();
    } catch (const wcg::gl::RejectedShader& error) {
      fmt::print(stderr, "{}: {}\n", path, error.what());
      ++rejected;
    }
  }
  fmt::print("{}, {}: {} of {} shaders rejected\n", info.renderer, info.version, rejected,
             argc - 1);
  return rejected == 0 && !info.software ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
