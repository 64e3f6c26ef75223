#include "gpu/updater.h"

#include <algorithm>

#include "gpu/factors.h"
#include "gpu/real_uniforms.h"

namespace wcg::gpu {
namespace {

// Those of fields that are gone are never used again, and must not pile up.
constexpr std::size_t most_kept_passes = 512;

bool touches_doubles(const Update& update) {
  const auto is_double = [](const Field* field) {
    return field != nullptr && field->shape().precision == Precision::double_;
  };
  return is_double(update.result) || is_double(update.accumulator) || is_double(update.dot_with) ||
         std::ranges::any_of(update.terms, is_double, &Term::field) ||
         std::ranges::any_of(update.increments, is_double, &Term::field);
}

}  // namespace

Sums Updater::run(const Update& update, const StencilPart& stencil) {
  if (update.accumulator == nullptr || canvas_.stage() == gl::Stage::compute) {
    return run_whole(update, stencil);
  }
  // Eight render targets do not hold two vectors. The accumulator goes first, as it may read the
  // old value of the result.
  Update accumulation{.result = update.accumulator, .terms = update.increments};
  accumulation.terms.push_back({1.0, update.accumulator});
  run_whole(accumulation, {});

  Update rest = update;
  rest.accumulator = nullptr;
  rest.increments.clear();
  return run_whole(rest, stencil);
}

Sums Updater::run_whole(const Update& update, const StencilPart& stencil) {
  identify(update, stencil);
  auto found = kept_.find(identity_);
  if (found == kept_.end()) {
    if (kept_.size() == most_kept_passes) kept_.clear();
    found = kept_.emplace(identity_, prepare(update, stencil)).first;
  }
  Kept& kept = found->second;

  const bool double_math = stencil.double_math || touches_doubles(update);
  const std::size_t factors = 1 + update.terms.size() + update.increments.size();
  auto* setting = &kept.prepared.settings[kept.prepared.pass.uniforms().size() - 2 * factors];
  for_each_factor(update, [&](const Coefficient& coefficient) {
    (setting++)->value = complex_uniform(coefficient.constant, double_math);
    (setting++)->value = ratio_codes(coefficient);
  });
  canvas_.device().queue().run(kept.prepared);

  if (kept.target != update.result)
    kept.target->trade_textures(dynamic_cast<DeviceField&>(*update.result));
  if (kept.addends == nullptr) return {};
  return reducer_->reduce(*kept.addends, update.result->shape().sources,
                          update.dot_with == nullptr);
}

void Updater::identify(const Update& update, const StencilPart& stencil) {
  identity_.assign(stencil.identity.begin(), stencil.identity.end());
  const auto add = [this](const Field* field) {
    identity_.push_back(DeviceField::identity_of(field));
  };
  add(update.result);
  add(update.accumulator);
  add(update.dot_with);
  identity_.push_back(update.norm2 ? 1 : 0);
  identity_.push_back(std::ssize(update.terms));
  for (const Term& term : update.terms) add(term.field);
  for (const Term& term : update.increments) add(term.field);
  for_each_factor(update, [this](const Coefficient& coefficient) {
    identity_.push_back(static_cast<Index>(kind_of(coefficient)));
  });
}

Updater::Kept Updater::prepare(const Update& update, const StencilPart& stencil) {
  auto& result = dynamic_cast<DeviceField&>(*update.result);
  const int sources = result.shape().sources;
  UpdatePass pass(canvas_, DeviceField::planes_of(result.shape()),
                  stencil.double_math || touches_doubles(update));
  if (stencil.describe) stencil.describe(pass);
  pass.read_terms(update, reducer_->ring());

  // A fragment shader may not read its own render target.
  const bool in_place = canvas_.stage() == gl::Stage::compute || !pass.reads(result);
  DeviceField& target = in_place ? result : spare(result.shape());
  pass.write_as("result", target);
  if (update.accumulator != nullptr) {
    pass.write_as("accumulator", dynamic_cast<DeviceField&>(*update.accumulator));
  }

  gl::Texture* addends = nullptr;
  if (update.has_sums()) {
    const gl::Format floats = update.dot_with == nullptr ? gl::Format::r32f : gl::Format::rgba32f;
    addends = pass.double_math() ? &site_sums(gl::Format::rgba32ui, 2 * sources)
                                 : &site_sums(floats, sources);
    pass.pass().output("site_sums", *addends);
  }
  return {canvas_.device().queue().prepare(std::move(pass.pass()),
                                           canvas_.launch(sources, stencil.tiling)),
          &target, addends};
}

DeviceField& Updater::spare(const FieldShape& shape) {
  const auto found = std::ranges::find(spares_, shape, &DeviceField::shape);
  return found != spares_.end() ? *found : spares_.emplace_back(canvas_, shape);
}

gl::Texture& Updater::site_sums(gl::Format format, int layers) {
  return site_sums_.try_emplace({format, layers}, format, canvas_.size(), layers).first->second;
}

}  // namespace wcg::gpu
