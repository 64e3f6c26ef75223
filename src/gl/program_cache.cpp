#include "gl/program_cache.h"

#include <optional>

#include "core/error.h"
#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg::gl {
namespace {

/// Samplers carry no layout, so a pass reads all its inputs alike, but for its tables.
int stratum_rows_read(const Pass& pass) {
  std::optional<int> rows;
  for (const Pass::Binding& input : pass.inputs()) {
    if (input.is_table) continue;
    if (rows && *rows != input.texture->stratum_rows()) {
      throw Error("a pass reads textures of different layouts");
    }
    rows = input.texture->stratum_rows();
  }
  return rows.value_or(0);
}

/// Everything that the source depends on, in a form that is quick to make for every pass.
std::string variant_key(const Pass& pass, const Launch& launch) {
  std::string key = pass.defines();
  const auto add = [&key](int number) {
    key.append(reinterpret_cast<const char*>(&number), sizeof number);
  };
  for (const std::string_view file : pass.files()) key += file;
  for (const Pass::Binding& input : pass.inputs()) {
    key.append(input.name).append(traits(input.texture->format()).glsl_prefix) += '<';
  }
  for (const Pass::Binding& output : pass.outputs()) {
    key.append(output.name).append(traits(output.texture->format()).glsl_prefix) += '>';
    add(output.is_read_back ? static_cast<int>(output.texture->format()) : -1);
    add(output.texture->layers());
    add(output.texture->stratum_rows());
  }
  add(stratum_rows_read(pass));
  add(static_cast<int>(launch.stage));
  add(launch.slices);
  add(launch.tiling.group.x * launch.tiling.group.y);
  add(launch.tiling.warp_width);
  add(launch.slices_in_group());
  add(launch.helpers);
  add(launch.is_large() ? 1 : 0);
  return key;
}

std::string declare_textures(const Pass& pass, const Launch& launch) {
  std::string text = fmt::format("const int stratum_rows_read = {};\n", stratum_rows_read(pass));
  for (const Pass::Binding& input : pass.inputs()) {
    text += fmt::format("uniform {}sampler2DArray {};\n",
                        traits(input.texture->format()).glsl_prefix, input.name);
  }
  int location = 0;
  for (const Pass::Binding& output : pass.outputs()) {
    const char* prefix = traits(output.texture->format()).glsl_prefix;
    const int planes = output.texture->layers() / launch.slices;
    if (launch.stage == Stage::fragment) {
      text += fmt::format("layout(location = {}) out {}vec4 {}[{}];\n", location, prefix,
                          output.name, planes);
      location += planes;
    } else {
      const std::string access = output.is_read_back
                                     ? fmt::format("layout(binding = {}, {})", location++,
                                                   traits(output.texture->format()).glsl_layout)
                                     : fmt::format("layout(binding = {}) writeonly", location++);
      text += fmt::format("{} uniform {}image2DArray {};\n", access, prefix, output.name);
      text += fmt::format("const int {}_planes = {};\n", output.name, planes);
      text += fmt::format("const int {}_stratum_rows = {};\n", output.name,
                          output.texture->stratum_rows());
    }
  }
  return text;
}

}  // namespace

const std::shared_ptr<Program>& ProgramCache::start(const Pass& pass, const Launch& launch) {
  std::shared_ptr<Program>& program = programs_[variant_key(pass, launch)];
  if (program) return program;
  const Stopwatch clock;
  program = std::make_shared<Program>(build(pass, launch));
  log::debug("compiling {} as a {} shader", pass.files().front(), name(launch.stage));
  note_compiling(clock.seconds());
  return program;
}

std::shared_ptr<Program> ProgramCache::program(const Pass& pass, const Launch& launch) {
  const std::shared_ptr<Program>& program = start(pass, launch);
  if (program->is_ready()) return program;
  const Stopwatch clock;
  try {
    program->await();
  } catch (const RejectedShader& rejected) {
    const std::string said = with_file_names(rejected.what(), files_);
    if (files_ != embedded_shaders())
      throw InputError("the driver rejected one of `shaders`:\n{}", said);
    throw ResourceError("the driver rejected a shader; try another `backend`. It said:\n{}", said);
  }
  note_compiling(clock.seconds());
  return program;
}

void ProgramCache::use_files(ShaderFiles files) {
  files_ = std::move(files);
  programs_.clear();
}

Program ProgramCache::build(const Pass& pass, const Launch& launch) const {
  const bool fragment = launch.stage == Stage::fragment;
  const std::string version = fragment ? "#version 330 core\n" : "#version 430 core\n";
  std::string text = version + pass.defines() + declare_textures(pass, launch);
  text += fmt::format("#define SLICES {}\n#define GROUP_TEXELS {}\n#define WARP_WIDTH {}\n",
                      launch.slices, launch.tiling.group.x * launch.tiling.group.y,
                      launch.tiling.warp_width);
  text += fmt::format("#define GROUP_SLICES {}\n#define HELPERS {}\n", launch.slices_in_group(),
                      launch.helpers);
  if (launch.is_large()) text += "#define LARGE_LAUNCH\n";
  text += expand_includes(files_, fragment ? "gl/fragment.glsl" : "gl/compute.glsl");
  for (const std::string_view file : pass.files()) text += expand_includes(files_, file);

  using Kind = ShaderSource::Kind;
  std::vector<ShaderSource> sources{{fragment ? Kind::fragment : Kind::compute, text}};
  if (fragment)
    sources.push_back({Kind::vertex, version + expand_includes(files_, "gl/triangle.glsl")});
  return Program(sources);
}

}  // namespace wcg::gl
