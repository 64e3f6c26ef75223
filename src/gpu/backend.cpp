#include "gpu/backend.h"

#include "gpu/ghost_exchange.h"
#include "gpu/tuning.h"
#include "gpu/updater.h"

namespace wcg::gpu {

Backend::Backend(Canvas canvas)
    : canvas_(std::move(canvas)), updater_(std::make_unique<Updater>(canvas_)) {}

Backend::~Backend() = default;

bool Backend::supports(const Storage& storage) const {
  if (storage.precision != Precision::double_) return true;
  // On NVIDIA's driver, links of eight doubles come back right to only 1e-8.
  return canvas_.stage() == gl::Stage::compute && storage.link_reals != 8;
}

std::unique_ptr<Field> Backend::make_field(const FieldType& type) {
  if (type.kind != Kind::vector && type.subset == Subset::whole)
    return std::make_unique<Halves>(*this, type);
  return std::make_unique<DeviceField>(*this, canvas_, type);
}

GhostExchange& Backend::exchange(const Halo& halo) {
  std::unique_ptr<GhostExchange>& made = exchanges_[&halo];
  if (!made) made = std::make_unique<GhostExchange>(canvas_, halo);
  return *made;
}

void Backend::tune(const DiracTerms& terms, int vectors, const std::function<void()>& trial) {
  const StencilKind kind = kind_of(terms, vectors);
  if (!is_worth_tuning(canvas_) || tilings_.contains(kind)) return;
  const std::string kernel =
      fmt::format("{} in {} precision with {} reals a link", terms.action.traits().name,
                  wcg::name(terms.storage.precision), terms.storage.link_reals);
  // Undone also if a trial finds no memory.
  const std::shared_ptr<void> end_tuning(nullptr, [this](void*) { is_tuning_ = false; });
  is_tuning_ = true;
  const gl::Tiling best = tuned_tiling(canvas_, kernel, vectors, [&](const gl::Tiling& tiling) {
    tilings_[kind] = tiling;
    trial();
  });
  tilings_[kind] = best;
}

Sums Backend::apply(const Update& update) { return updater_->run(update); }

void Backend::submit() {
  updater_->reducer().submit();
  gl::Queue::flush();
}

void Backend::finish() { canvas_.device().queue().finish(); }

}  // namespace wcg::gpu
