#include "gpu/update_pass.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "gpu/factors.h"

namespace wcg::gpu {
namespace {

/// A call of one of the macros of shaders/gpu/vector_storage.glsl, for an output.
std::string storage_macro(std::string_view verb, const std::string& name,
                          const DeviceField& field) {
  constexpr std::array precisions{"HALF", "SINGLE", "DOUBLE"};
  return fmt::format("{}_{}({}_out, {}v)", verb,
                     precisions[static_cast<int>(field.type().precision())], name,
                     field.scales ? name + "_scales, " : "");
}

}  // namespace

UpdatePass::UpdatePass(const Canvas& canvas, int planes, bool double_math)
    : pass_(canvas.make_pass(double_math)), double_math_(double_math) {
  pass_.define("PLANES", planes);
}

bool UpdatePass::reads(const Field& field) const {
  return std::ranges::find(fields_, &field) != fields_.end();
}

void UpdatePass::read_as(std::string_view name, const Field& field) {
  pass_.define(name, loader(field));
}

void UpdatePass::read_anywhere_as(std::string_view name, const Field& field) {
  if (written_.contains(&field)) throw Error("a stencil cannot replace the field that it reads");
  read_as(name, field);
}

void UpdatePass::write_as(const std::string& name, DeviceField& field) {
  pass_.output(name + "_out", field.planes);
  if (field.scales) pass_.output(name + "_scales", *field.scales);
  pass_.define(fmt::format("store_{}(v)", name), storage_macro("STORE", name, field));
  written_.emplace(&field, name);
}

void UpdatePass::read_terms(const Update& update, const gl::Texture& sums) {
  int next_factor = 0;
  const auto calls = [&](std::string_view macro, const std::vector<Term>& terms) {
    std::string text;
    for (const Term& term : terms) {
      text += fmt::format("{}({}, {}) ", macro, factor_expression(term.factor, next_factor++),
                          loader(*term.field));
    }
    return text;
  };
  pass_.include("gpu/update.glsl")
      .define("STENCIL_FACTOR", factor_expression(update.factor, next_factor++));
  pass_.define("TERMS", calls("TERM", update.terms));
  if (update.accumulator != nullptr) {
    read_as("accumulator", *update.accumulator);
    pass_.define("INCREMENTS", calls("INCREMENT", update.increments));
  }
  pass_.define("SQUARES", calls("SQUARE", update.squares));
  if (update.dot_with != nullptr) read_as("dot_with", *update.dot_with);
  if (update.norm2 && update.dot_with == nullptr) pass_.define("NORM2_ONLY");

  int factors = 0;
  bool has_ratios = false;
  for_each_factor(update, [&](const Coefficient& coefficient) {
    pass_.uniform(fmt::format("constants[{}]", factors), {})
        .uniform(fmt::format("ratios[{}]", factors), {});
    ++factors;
    has_ratios = has_ratios || coefficient.ratio_count > 0;
  });
  pass_.define("FACTORS", factors);
  // Without ratios the pass need not wait for a reduction that is still running.
  if (!has_ratios) return;
  pass_.define("HAS_SUMS");
  const auto written = std::ranges::find(pass_.outputs(), &sums, &gl::Pass::Binding::texture);
  written != pass_.outputs().end() ? pass_.read_back(written->name) : pass_.table("sums", sums);
}

// A field that is used twice gets one sampler, so that the compiler loads it once.
std::string UpdatePass::loader(const Field& field) {
  const auto known = std::ranges::find(fields_, &field);
  std::string name = fmt::format("field{}", known - fields_.begin());
  if (known != fields_.end()) return name;

  fields_.push_back(&field);
  const auto& textures = dynamic_cast<const DeviceField&>(field);
  if (const auto written = written_.find(&field); written != written_.end()) {
    const std::string& output = written->second;
    pass_.read_back(output + "_out")
        .read_back(output + "_scales")
        .define(fmt::format("reload_{}(v)", output), storage_macro("RELOAD", output, textures))
        .define(name + "(texel, source)", fmt::format("old_{}()", output));
    return name;
  }
  std::string samplers = name + "_planes";
  pass_.input(samplers, textures.planes);
  if (textures.scales) {
    pass_.input(name + "_scales", *textures.scales);
    samplers += ", " + name + "_scales";
  }
  pass_.define(
      name + "(texel, source)",
      fmt::format("{}({}, texel, source)",
                  field.type().precision() == Precision::half ? "load_half" : "load", samplers));
  return name;
}

}  // namespace wcg::gpu
