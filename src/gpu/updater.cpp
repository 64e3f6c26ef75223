#include "gpu/updater.h"

#include <algorithm>

namespace wcg::gpu {
namespace {

bool touches_doubles(const Update& update) {
  const auto is_double = [](const Field* field) {
    return field != nullptr && field->shape().precision == Precision::double_;
  };
  return is_double(update.result) || is_double(update.accumulator) || is_double(update.dot_with) ||
         std::ranges::any_of(update.terms, is_double, &Term::field) ||
         std::ranges::any_of(update.increments, is_double, &Term::field);
}

}  // namespace

UpdatePass Updater::begin(const Update& update, bool double_operator) const {
  return {canvas_, DeviceField::planes_of(update.result->shape()),
          double_operator || touches_doubles(update), reducer_->ring()};
}

Sums Updater::run(UpdatePass pass, const Update& update, const gl::Tiling& tiling) {
  if (update.accumulator == nullptr || canvas_.stage() == gl::Stage::compute) {
    return run_whole(pass, update, tiling);
  }
  // Eight render targets do not hold two vectors. The accumulator goes first, as it may read the
  // old value of the result.
  Update accumulation{.result = update.accumulator, .terms = update.increments};
  accumulation.terms.push_back({1.0, update.accumulator});
  UpdatePass accumulation_pass = begin(accumulation);
  run_whole(accumulation_pass, accumulation, {});

  Update rest = update;
  rest.accumulator = nullptr;
  return run_whole(pass, rest, tiling);
}

Sums Updater::run_whole(UpdatePass& pass, const Update& update, const gl::Tiling& tiling) {
  auto& result = dynamic_cast<DeviceField&>(*update.result);
  const int sources = result.shape().sources;
  pass.read_terms(update);

  // A fragment shader may not read its own render target, so the field trades textures with a
  // spare.
  const bool in_place = canvas_.stage() == gl::Stage::compute || !pass.reads(result);
  DeviceField& target = in_place ? result : spare(result.shape());
  pass.write_as("result", target);
  if (update.accumulator != nullptr) {
    pass.write_as("accumulator", dynamic_cast<DeviceField&>(*update.accumulator));
  }

  const bool norm2_only = update.dot_with == nullptr;
  gl::Texture* addends = nullptr;
  if (update.has_sums()) {
    addends = pass.double_math()
                  ? &site_sums(gl::Format::rgba32ui, 2 * sources)
                  : &site_sums(norm2_only ? gl::Format::r32f : gl::Format::rgba32f, sources);
    pass.pass().output("site_sums", *addends);
  }

  canvas_.run(pass.pass(), sources, tiling);
  if (!in_place) std::swap(result, target);
  return addends != nullptr ? reducer_->reduce(*addends, sources, norm2_only) : Sums{};
}

DeviceField& Updater::spare(const FieldShape& shape) {
  const auto found = std::ranges::find(spares_, shape, &DeviceField::shape);
  return found != spares_.end() ? *found : spares_.emplace_back(canvas_, shape);
}

gl::Texture& Updater::site_sums(gl::Format format, int layers) {
  return site_sums_.try_emplace({format, layers}, format, canvas_.size(), layers).first->second;
}

}  // namespace wcg::gpu
