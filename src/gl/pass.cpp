#include "gl/pass.h"

#include <utility>

namespace wcg::gl {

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

Pass& Pass::table(std::string name, const Texture& texture) {
  inputs_.push_back({.name = std::move(name), .texture = &texture, .is_table = true});
  return *this;
}

Pass& Pass::output(std::string name, Texture& texture) {
  outputs_.push_back({std::move(name), &texture});
  return *this;
}

Pass& Pass::read_back(std::string_view name) {
  for (Binding& output : outputs_) output.is_read_back |= output.name == name;
  return *this;
}

Pass& Pass::buffer(Buffer& buffer) {
  buffers_.push_back(&buffer);
  return *this;
}

}  // namespace wcg::gl
