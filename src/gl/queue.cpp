#include "gl/queue.h"

#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"
#include "gl/fence.h"

namespace wcg::gl {
namespace {

void set(GLint at, int v) { glUniform1i(at, v); }
void set(GLint at, float v) { glUniform1f(at, v); }
void set(GLint at, double v) { glUniform1d(at, v); }
void set(GLint at, glm::ivec2 v) { glUniform2i(at, v.x, v.y); }
void set(GLint at, glm::ivec4 v) { glUniform4i(at, v.x, v.y, v.z, v.w); }
void set(GLint at, glm::uvec4 v) { glUniform4ui(at, v.x, v.y, v.z, v.w); }
void set(GLint at, glm::vec2 v) { glUniform2f(at, v.x, v.y); }
void set(GLint at, glm::vec4 v) { glUniform4f(at, v.x, v.y, v.z, v.w); }
void set(GLint at, glm::dvec2 v) { glUniform2d(at, v.x, v.y); }

Handle make_vertex_array() {
  GLuint id = 0;
  glGenVertexArrays(1, &id);
  return {id, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

Handle attach_outputs(const Pass& pass, int slice, int slices) {
  Handle framebuffer = make_framebuffer();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());
  std::vector<GLenum> targets;
  for (const Pass::Binding& output : pass.outputs()) {
    const int planes = output.texture->layers() / slices;
    for (int plane = 0; plane < planes; ++plane) {
      targets.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(targets.size()));
      glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, targets.back(), output.texture->id(), 0,
                                slice * planes + plane);
    }
  }
  glDrawBuffers(static_cast<GLsizei>(targets.size()), targets.data());
  if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw ResourceError(
        "the driver cannot render to these textures; try --precision single or another --backend");
  }
  check_errors("attaching textures to a framebuffer");
  return framebuffer;
}

// Drivers validate a framebuffer whenever it changes, so each set of targets keeps its own.
void bind_framebuffer(const Pass& pass, int slice, int slices) {
  std::vector<std::uint64_t> key{static_cast<std::uint64_t>(slice),
                                 static_cast<std::uint64_t>(slices)};
  for (const Pass::Binding& output : pass.outputs()) key.push_back(output.texture->serial());
  auto& framebuffers = pass.outputs().front().texture->framebuffers();
  auto found = framebuffers.find(key);
  if (found == framebuffers.end()) {
    found = framebuffers.emplace(std::move(key), attach_outputs(pass, slice, slices)).first;
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, found->second.id());
}

glm::ivec4 shape_bits(const Tiling& tiling) {
  const auto bits = [](int power) { return std::countr_zero(static_cast<unsigned>(power)); };
  const int width =
      std::clamp(tiling.warp_width, Tiling::warp_size / tiling.group.y, tiling.group.x);
  return {bits(width), bits(Tiling::warp_size / width), bits(tiling.group.x), bits(tiling.group.y)};
}

int divide_up(int count, int step) { return (count + step - 1) / step; }

}  // namespace

Queue::Queue() : vertex_array_(make_vertex_array()) {
  glBindVertexArray(vertex_array_.id());
  glDisable(GL_DITHER);
}

void Queue::run(const Pass& pass, const Launch& launch) {
  Program& program = programs_.program(pass, launch);
  glUseProgram(program.id());
  for (const Pass::Uniform& uniform : pass.uniforms()) {
    std::visit([&](auto value) { set(program.location(uniform.name), value); }, uniform.value);
  }
  GLenum unit = GL_TEXTURE0;
  for (const Pass::Binding& input : pass.inputs()) {
    glActiveTexture(unit++);
    glBindTexture(GL_TEXTURE_2D_ARRAY, input.texture->id());
  }
  if (launch.stage == Stage::fragment) {
    draw(pass, launch, program);
  } else {
    dispatch(pass, launch, program);
  }
}

void Queue::finish() const {
  if (computed_since_draw_) glMemoryBarrier(GL_ALL_BARRIER_BITS);
  Fence().wait();
}

void Queue::draw(const Pass& pass, const Launch& launch, Program& program) {
  if (std::exchange(computed_since_draw_, false)) glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glViewport(launch.origin.x, launch.origin.y, launch.size.x, launch.size.y);
  for (int slice = 0; slice < launch.slices; ++slice) {
    bind_framebuffer(pass, slice, launch.slices);
    set(program.location("drawn_slice"), slice);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
}

void Queue::dispatch(const Pass& pass, const Launch& launch, Program& program) {
  GLuint unit = 0;
  for (const Pass::Binding& output : pass.outputs()) {
    glBindImageTexture(unit++, output.texture->id(), 0, GL_TRUE, 0, GL_WRITE_ONLY,
                       traits(output.texture->format()).internal_format);
  }
  GLuint binding = 0;
  for (const Buffer* buffer : pass.buffers()) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->id());
  }
  set(program.location("launch_size"), launch.size);
  const Tiling& tiling = launch.tiling;
  set(program.location("tiling"), shape_bits(tiling));
  order_after_earlier_passes(pass);

  const int across = divide_up(launch.size.x, tiling.group.x);
  const int strip =
      tiling.strip == 0 ? across : std::min(across, divide_up(tiling.strip, tiling.group.x));
  glDispatchCompute(strip, divide_up(launch.size.y, tiling.group.y), divide_up(across, strip));
  computed_since_draw_ = true;
}

void Queue::order_after_earlier_passes(const Pass& pass) {
  const auto for_each_usage = [&pass](const auto& visit) {
    for (const Pass::Binding& input : pass.inputs()) visit(input.texture->usage(), false);
    for (const Pass::Binding& output : pass.outputs()) visit(output.texture->usage(), true);
    for (const Buffer* buffer : pass.buffers()) visit(buffer->usage(), true);
  };
  bool conflict = false;
  for_each_usage([&](const Usage& usage, bool writes) {
    conflict |= usage.written == barriers_ || (writes && usage.read == barriers_);
  });
  if (conflict) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT);
    ++barriers_;
  }
  for_each_usage(
      [&](Usage& usage, bool writes) { (writes ? usage.written : usage.read) = barriers_; });
}

}  // namespace wcg::gl
