#include "gpu/updater.h"

#include <algorithm>

#include "gpu/factors.h"
#include "gpu/real_uniforms.h"

namespace wcg::gpu {
namespace {

// Those of fields that are gone are never used again, and must not pile up.
constexpr std::size_t most_kept_passes = 512;

bool touches(const Update& update, Precision precision) {
  const auto has_it = [precision](const Field* field) {
    return field != nullptr && field->type().precision() == precision;
  };
  return has_it(update.result) || has_it(update.accumulator) || has_it(update.dot_with) ||
         std::ranges::any_of(update.terms, has_it, &Term::field) ||
         std::ranges::any_of(update.increments, has_it, &Term::field) ||
         std::ranges::any_of(update.squares, has_it, &Term::field);
}

/// How many sources or slices an invocation takes. Texture units limit a hopping term, so a link is
/// worth loading once for as many as fit in the registers. In half precision that is slower.
int sources_per_invocation(const Update& update, const StencilPart& stencil) {
  if (!stencil.can_fuse_sources || touches(update, Precision::half) ||
      touches(update, Precision::double_))
    return 1;
  const int sources = update.result->type().elements();
  return sources % 2 == 0 ? 2 : sources % 3 == 0 ? 3 : 1;
}

}  // namespace

Sums Updater::run(const Update& update, const StencilPart& stencil) {
  update.result->note_change();
  if (update.accumulator != nullptr) update.accumulator->note_change();
  bool all_held = true;
  for_each_factor(
      update, [&](const Coefficient& factor) { all_held = all_held && reducer_->holds(factor); });
  if (all_held) return run_in_stage(update, stencil);
  Update settled = update;
  for_each_factor(settled, [&](Coefficient& factor) {
    if (!reducer_->holds(factor)) factor = factor.value();
  });
  return run_in_stage(settled, stencil);
}

Sums Updater::run_in_stage(const Update& update, const StencilPart& stencil) {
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
  gl::Queue& queue = canvas_.device().queue();
  if (queue.compiles_ahead && stencil.describe) {
    const Kept ahead = describe(update, stencil);
    queue.programs().start(ahead.prepared.pass, ahead.prepared.launch);
    return update.has_sums() ? reducer_->issue() : Sums();
  }
  identify(update, stencil);
  auto found = kept_.find(identity_);
  if (found == kept_.end()) {
    if (kept_.size() == most_kept_passes) kept_.clear();
    Kept made = describe(update, stencil);
    made.prepared = queue.prepare(std::move(made.prepared.pass), made.prepared.launch);
    found = kept_.emplace(identity_, std::move(made)).first;
  }
  Kept& kept = found->second;

  const bool double_math = stencil.double_math || touches(update, Precision::double_);
  const std::size_t factors =
      1 + update.terms.size() + update.increments.size() + update.squares.size();
  auto* setting = &kept.prepared.settings[kept.prepared.pass.uniforms().size() - 2 * factors];
  for_each_factor(update, [&](const Coefficient& coefficient) {
    (setting++)->value = complex_uniform(coefficient.constant, double_math);
    (setting++)->value = ratio_codes(coefficient);
  });
  Sums sums;
  if (kept.slot_setting) {
    sums = reducer_->issue();
    kept.prepared.settings[*kept.slot_setting].value = Reducer::slot(sums);
  }
  if (stencil.await_ghosts) {
    kept.prepared.settings[kept.part_setting].value = 0;
    queue.run(kept.prepared);
    queue.flush();
    stencil.await_ghosts();
    kept.prepared.settings[kept.part_setting].value = 1;
  }
  queue.run(kept.prepared);

  if (kept.target != update.result)
    kept.target->trade_textures(dynamic_cast<DeviceField&>(*update.result));
  if (kept.addends == nullptr) return sums;
  return reducer_->reduce(*kept.addends, kept.prepared.launch.slices, update.dot_with == nullptr);
}

void Updater::identify(const Update& update, const StencilPart& stencil) {
  identity_ = stencil.identity;
  identity_.insert(identity_.begin(), std::ssize(stencil.identity));
  const auto add = [this](const Field* field) {
    identity_.push_back(DeviceField::identity_of(field));
  };
  add(update.result);
  add(update.accumulator);
  add(update.dot_with);
  identity_.push_back(update.norm2 ? 1 : 0);
  for (const std::vector<Term>* terms : {&update.terms, &update.increments, &update.squares}) {
    identity_.push_back(std::ssize(*terms));
    for (const Term& term : *terms) add(term.field);
  }
  for_each_factor(update, [this](const Coefficient& coefficient) {
    identity_.push_back(static_cast<Index>(kind_of(coefficient)));
  });
}

Updater::Kept Updater::describe(const Update& update, const StencilPart& stencil) {
  auto& result = dynamic_cast<DeviceField&>(*update.result);
  const int fused =
      canvas_.stage() == gl::Stage::compute ? sources_per_invocation(update, stencil) : 1;
  const int slices = result.layout.slices / fused;
  UpdatePass pass(canvas_, fused * result.layout.planes_per_slice,
                  stencil.double_math || touches(update, Precision::double_));
  // A compute shader reads back what it is about to replace.
  const bool in_place = canvas_.stage() == gl::Stage::compute && !stencil.spreads_result;
  if (in_place) pass.write_as("result", result);
  if (update.accumulator != nullptr) pass.write_as("accumulator", on_device(*update.accumulator));
  if (stencil.describe) stencil.describe(pass);
  const std::size_t part_setting = pass.pass().uniforms().size();
  if (stencil.await_ghosts) {
    pass.pass().define("HALO_DEPTH", stencil.halo_depth).uniform("at_surface", 0);
  }
  // llvmpipe takes minutes to compile a long kernel that comes after a discard.
  if (canvas_.geometry().is_split() && canvas_.stage() == gl::Stage::fragment &&
      canvas_.device().info().software) {
    pass.pass().define("SKIPS_LATE");
  }
  std::optional<std::size_t> slot_setting;
  const gl::Launch launch = canvas_.launch(slices, stencil.tiling, stencil.helpers);
  const bool is_one_run = !stencil.await_ghosts && launch.slices_in_group() == slices;
  if (update.has_sums() && is_one_run && launch.helpers == 1 && reducer_->attach_to(pass.pass())) {
    pass.pass().define("ADDS_UP");
    slot_setting = pass.pass().uniforms().size() - 1;
  }
  pass.read_terms(update, reducer_->ring());

  // A fragment shader may not read its own render target, nor any shader what others write.
  DeviceField& target = in_place || !pass.reads(result) ? result : spare(result);
  if (!in_place) pass.write_as("result", target);

  gl::Texture* addends = nullptr;
  if (update.has_sums() && !slot_setting) {
    const gl::Format floats = update.dot_with == nullptr ? gl::Format::r32f : gl::Format::rgba32f;
    addends = &site_sums(pass.double_math(), floats, slices);
    pass.pass().output("site_sums", *addends);
  }
  return {{std::move(pass.pass()), launch}, &target, addends, slot_setting, part_setting};
}

DeviceField& Updater::spare(const DeviceField& like) {
  const FieldType type =
      like.type().subset == Subset::odd ? like.type().on(Subset::even) : like.type();
  const auto found = std::ranges::find(spares_, type, &DeviceField::type);
  return found != spares_.end() ? *found : spares_.emplace_back(like.backend(), canvas_, type);
}

gl::Texture& Updater::site_sums(bool double_math, gl::Format floats, int slices) {
  const gl::Format format = double_math ? gl::Format::rgba32ui : floats;
  const int layers = double_math ? 2 * slices : slices;
  return site_sums_.try_emplace({format, layers}, format, canvas_.size(), layers).first->second;
}

}  // namespace wcg::gpu
