#include "gpu/update_pass.h"

#include <algorithm>

#include "gpu/real_uniforms.h"
#include "gpu/reducer.h"

namespace wcg::gpu {
namespace {

int code_of(const Sum& sum) { return 4 * Reducer::slot(sum.serial) + static_cast<int>(sum.part); }

/// The cheapest function of shaders/gpu/coefficient.glsl that can work it out.
const char* evaluator_of(const Coefficient& coefficient) {
  const bool real = coefficient.constant.imag() == 0;
  if (coefficient.ratio_count == 0) return real ? "constant_factor" : "complex_constant_factor";
  if (coefficient.ratio_count == 2) return "two_ratio_factor";
  const Ratio& ratio = coefficient.ratios[0];
  return real && ratio.numerator.is_real() && ratio.denominator.is_real() ? "real_factor"
                                                                          : "complex_factor";
}

}  // namespace

UpdatePass::UpdatePass(const Canvas& canvas, int planes, bool double_math, const gl::Texture& sums)
    : pass_(canvas.make_pass(double_math)), double_math_(double_math), sums_(sums) {
  pass_.define("PLANES", planes);
}

bool UpdatePass::reads(const Field& field) const {
  return std::ranges::find(fields_, &field) != fields_.end();
}

void UpdatePass::read_as(std::string_view name, const Field& field) {
  pass_.define(name, loader(field));
}

void UpdatePass::write_as(const std::string& name, DeviceField& field) {
  const std::string planes = name + "_out";
  std::string store = field.shape().precision == Precision::double_ ? "STORE_DOUBLE(" + planes
                      : field.scales                                ? "STORE_HALF(" + planes
                                                                    : "STORE_SINGLE(" + planes;
  pass_.output(planes, field.planes);
  if (field.scales) {
    store += ", " + name + "_scales";
    pass_.output(name + "_scales", *field.scales);
  }
  pass_.define("store_" + name + "(v)", store + ", v)");
}

void UpdatePass::read_terms(const Update& update) {
  if (update.factor.ratio_count > 0 || update.factor.constant != 1.0) {
    pass_.define("STENCIL_FACTOR", factor(update.factor));
  }
  pass_.define("TERMS", additions("result", update.terms));
  if (update.accumulator != nullptr) {
    read_as("accumulator", *update.accumulator);
    pass_.define("INCREMENTS", additions("accumulated", update.increments));
  }
  if (update.dot_with != nullptr) read_as("dot_with", *update.dot_with);
  if (update.norm2) pass_.define("NORM2");
  if (reads_sums_) pass_.define("HAS_SUMS").input("sums", sums_);
  pass_.define("MOST_FACTORS", std::max(factors_, 1)).include("gpu/update.glsl");
}

// A field that is used twice gets one sampler, so that the compiler loads it once.
std::string UpdatePass::loader(const Field& field) {
  const auto known = std::ranges::find(fields_, &field);
  std::string name = "field" + std::to_string(known - fields_.begin());
  if (known != fields_.end()) return name;

  fields_.push_back(&field);
  const auto& textures = dynamic_cast<const DeviceField&>(field);
  std::string samplers = name + "_planes";
  pass_.input(samplers, textures.planes);
  if (textures.scales) {
    pass_.input(name + "_scales", *textures.scales);
    samplers += ", " + name + "_scales";
  }
  pass_.define(name + "(texel, source)", "load(" + samplers + ", texel, source)");
  return name;
}

std::string UpdatePass::factor(const Coefficient& coefficient) {
  const std::string n = std::to_string(factors_++);
  pass_.uniform("constants[" + n + "]", complex_uniform(coefficient.constant, double_math_));
  if (coefficient.ratio_count > 0) {
    const auto& [first, second] = coefficient.ratios;
    pass_.uniform("ratios[" + n + "]",
                  glm::ivec4(code_of(first.numerator), code_of(first.denominator),
                             code_of(second.numerator), code_of(second.denominator)));
    reads_sums_ = true;
  }
  return evaluator_of(coefficient) + ("(" + n + ")");
}

std::string UpdatePass::additions(std::string_view sum, const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) {
    text.append("ADD(").append(sum).append(", ").append(factor(term.factor)).append(", ");
    text.append(loader(*term.field)).append(") ");
  }
  return text;
}

}  // namespace wcg::gpu
