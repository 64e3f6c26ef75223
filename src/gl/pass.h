#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gl/buffer.h"
#include "gl/program.h"
#include "gl/texture.h"

namespace wcg::gl {

/// One run of a kernel: shader files, of which one defines `void kernel(ivec2 texel, int slice)`,
/// with their macros, textures and uniforms. It is the same in either stage.
class Pass {
 public:
  using Value = UniformValue;
  struct Uniform {
    std::string name;
    Value value;
  };
  struct Binding {
    std::string name;
    const Texture* texture;
    bool is_table = false;
    bool is_read_back = false;
  };

  /// Appends a file, by its path under shaders/, which must outlive the pass.
  Pass& include(std::string_view path);
  Pass& define(std::string_view name, std::string_view text = "");
  Pass& define(std::string_view name, std::int64_t number);
  /// Sets a uniform that the shader declares.
  Pass& uniform(std::string name, Value value);
  /// Declares `name` as a sampler2DArray or usampler2DArray.
  Pass& input(std::string name, const Texture& texture);
  /// The same for a plain texture that the shader reads without place_of().
  Pass& table(std::string name, const Texture& texture);
  /// Declares `name` for WRITE(name, plane, value). The texture's layers are shared equally among
  /// the slices, and the kernel writes each plane of its own. A fragment pass has room for 8 planes
  /// in all. It must not be an input too: compilers move a sampler's fetches past stores.
  Pass& output(std::string name, Texture& texture);
  /// Lets a compute pass read that output with READ_BACK(name, plane), which keeps its place among
  /// the invocation's own stores.
  Pass& read_back(std::string_view name);
  /// Binds a storage buffer at the next binding point, in the compute stage.
  Pass& buffer(Buffer& buffer);

  const std::vector<std::string_view>& files() const { return files_; }
  const std::string& defines() const { return defines_; }
  const std::vector<Uniform>& uniforms() const { return uniforms_; }
  const std::vector<Binding>& inputs() const { return inputs_; }
  const std::vector<Binding>& outputs() const { return outputs_; }
  const std::vector<Buffer*>& buffers() const { return buffers_; }

 private:
  std::vector<std::string_view> files_;
  std::string defines_;
  std::vector<Uniform> uniforms_;
  std::vector<Binding> inputs_;
  std::vector<Binding> outputs_;
  std::vector<Buffer*> buffers_;
};

}  // namespace wcg::gl
