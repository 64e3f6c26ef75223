#include "gl/queue.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"
#include "core/stopwatch.h"
#include "gl/fence.h"
#include "gl/functions.h"

namespace wcg::gl {
namespace {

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
        "the driver cannot render to these textures; try `precision single` or another `backend`");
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

glm::ivec2 shape_bits(const Tiling& tiling) {
  const glm::uvec2 warps = tiling.group / tiling.warp_shape();
  if (warps.x == 0 || warps.y == 0) throw Error("a work group is smaller than a warp's patch");
  return {std::countr_zero(warps.x), std::countr_zero(warps.y)};
}

void insert(Barrier barrier) {
  if (barrier == Barrier::none) return;
  constexpr GLbitfield stores = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT;
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | (barrier == Barrier::full ? stores : 0));
}

void require_separate_textures(const Pass& pass) {
  for (const Pass::Binding& input : pass.inputs()) {
    if (std::ranges::count(pass.outputs(), input.texture, &Pass::Binding::texture) > 0)
      throw Error("a pass of {} samples `{}`, which it also writes", pass.files().front(),
                  input.name);
  }
}

// A system resets a GPU that takes a second or two over one batch.
constexpr long most_batch_passes = 64;
constexpr long most_batch_texels = 1 << 24;

int divide_up(int count, int step) { return (count + step - 1) / step; }

}  // namespace

Queue::Queue() : vertex_array_(make_vertex_array()) {
  glBindVertexArray(vertex_array_.id());
  glDisable(GL_DITHER);
  if (has_extension("GL_ARB_parallel_shader_compile")) glMaxShaderCompilerThreadsARB(~0U);
}

PreparedPass Queue::prepare(Pass pass, const Launch& launch) {
  require_separate_textures(pass);
  PreparedPass prepared{std::move(pass), launch};
  prepared.program = programs_.program(prepared.pass, launch);
  const auto add = [&prepared](std::string_view name, const UniformValue& value) {
    prepared.settings.push_back({&prepared.program->uniform(name), value});
  };
  for (const Pass::Uniform& uniform : prepared.pass.uniforms()) add(uniform.name, uniform.value);
  int unit = 0;
  for (const Pass::Binding& input : prepared.pass.inputs()) add(input.name, unit++);
  if (launch.stage == Stage::compute) {
    add("launch_size", launch.size);
    add("tiling", shape_bits(launch.tiling));
  }
  return prepared;
}

void Queue::run(const PreparedPass& prepared) {
  // Drivers finish compiling only now.
  std::optional<Stopwatch> first_run;
  if (prepared.program->take_first_run()) first_run.emplace();
  if (program_ != prepared.program) {
    glUseProgram(prepared.program->id());
    program_ = prepared.program;
  }
  for (const PreparedPass::Setting& setting : prepared.settings) setting.slot->set(setting.value);
  const std::vector<Pass::Binding>& inputs = prepared.pass.inputs();
  for (GLuint unit = 0; unit < inputs.size(); ++unit) {
    const Texture& texture = *inputs[unit].texture;
    if (std::exchange(textures_.at(unit), texture.serial()) == texture.serial()) continue;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture.id());
  }
  if (prepared.launch.stage == Stage::fragment) {
    draw(prepared);
  } else {
    dispatch(prepared);
  }
  if (first_run) note_compiling(first_run->seconds());

  const Launch& launch = prepared.launch;
  batch_texels_ += long{launch.size.x} * launch.size.y * (launch.only_slice ? 1 : launch.slices);
  const bool is_full = ++batch_passes_ == most_batch_passes || batch_texels_ >= most_batch_texels;
  // A driver left alone holds passes back, while the device has nothing to do.
  const long waiting = ++queued_ - idle_after_;
  if (is_full || waiting == 1 || waiting == 4 || waiting == 16) flush();
}

void Queue::flush() {
  glFlush();
  batch_passes_ = 0;
  batch_texels_ = 0;
}

void Queue::note_done(long passes) {
  if (passes == queued_) idle_after_ = passes;
}

void Queue::finish() {
  if (computed_since_draw_) glMemoryBarrier(GL_ALL_BARRIER_BITS);
  Fence().wait();
  note_done(queued_);
}

void Queue::draw(const PreparedPass& prepared) {
  const Launch& launch = prepared.launch;
  if (std::exchange(computed_since_draw_, false)) glMemoryBarrier(GL_ALL_BARRIER_BITS);
  glViewport(launch.origin.x, launch.origin.y, launch.size.x, launch.size.y);
  for (int slice = 0; slice < launch.slices; ++slice) {
    if (launch.only_slice.value_or(slice) != slice) continue;
    bind_framebuffer(prepared.pass, slice, launch.slices);
    prepared.program->uniform("drawn_slice").set(slice);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
}

void Queue::dispatch(const PreparedPass& prepared) {
  const Pass& pass = prepared.pass;
  const Launch& launch = prepared.launch;
  for (GLuint unit = 0; unit < pass.outputs().size(); ++unit) {
    const Texture& texture = *pass.outputs()[unit].texture;
    if (std::exchange(images_.at(unit), texture.serial()) == texture.serial()) continue;
    glBindImageTexture(unit, texture.id(), 0, GL_TRUE, 0, GL_READ_WRITE,
                       traits(texture.format()).internal_format);
  }
  GLuint binding = 0;
  for (const Buffer* buffer : pass.buffers()) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->id());
  }
  insert(order_.admit(pass));

  // A large pass starts where the last one ended, which is what the cache still holds.
  if (launch.is_large()) {
    backwards_ = !backwards_;
    prepared.program->uniform("backwards").set(backwards_ ? 1 : 0);
  }
  const Tiling& tiling = launch.tiling;
  const int across = divide_up(launch.size.x, tiling.group.x);
  const int strip =
      tiling.strip == 0 ? across : std::min(across, divide_up(tiling.strip, tiling.group.x));
  const int step = launch.slices_in_group();
  for (int first = 0; first < launch.slices; first += step) {
    if (launch.only_slice.value_or(first) != first) continue;
    if (step < launch.slices) prepared.program->uniform("first_slice").set(first);
    glDispatchCompute(strip, divide_up(launch.size.y, tiling.group.y), divide_up(across, strip));
  }
  computed_since_draw_ = true;
}

}  // namespace wcg::gl
