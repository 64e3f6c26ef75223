#include "gl/pass.h"

#include <utility>

namespace wcg::gl {

// Solvers build a pass every few microseconds, too often to let these grow step by step.
Pass::Pass() {
  files_.reserve(4);
  defines_.reserve(1024);
  uniforms_.reserve(16);
  inputs_.reserve(16);
  outputs_.reserve(8);
}

Pass& Pass::include(std::string_view path) {
  files_.push_back(path);
  return *this;
}

Pass& Pass::define(std::string_view name, std::string_view text) {
  defines_.append("#define ").append(name).append(" ").append(text).append("\n");
  return *this;
}

Pass& Pass::define(std::string_view name, std::int64_t number) {
  return define(name, std::to_string(number));
}

Pass& Pass::uniform(std::string name, Value value) {
  uniforms_.push_back({std::move(name), value});
  return *this;
}

Pass& Pass::input(std::string name, const Texture& texture) {
  inputs_.push_back({std::move(name), &texture});
  return *this;
}

Pass& Pass::output(std::string name, Texture& texture) {
  outputs_.push_back({std::move(name), &texture});
  return *this;
}

Pass& Pass::buffer(Buffer& buffer) {
  buffers_.push_back(&buffer);
  return *this;
}

}  // namespace wcg::gl
