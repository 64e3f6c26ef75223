#include "gpu/backend.h"

#include "gpu/ghost_exchange.h"
#include "gpu/tuning.h"
#include "gpu/updater.h"

namespace wcg::gpu {

namespace {

// Tuning takes a second or two, and gains a few per cent. A fast GPU needs ten seconds for this.
constexpr Index hops_that_repay_tuning = Index{1} << 35;
// On so many sites it gains more, and reading the field takes as long.
constexpr Index sites_that_repay_tuning = 1 << 19;

}  // namespace

Backend::Backend(Canvas canvas, const BackendTraits& traits)
    : canvas_(std::move(canvas)), traits_(traits), updater_(std::make_unique<Updater>(canvas_)) {}

Backend::~Backend() = default;

bool Backend::supports(const Storage& storage) const {
  if (storage.precision != Precision::double_)
    return storage.precision == Precision::single || traits_.has_half;
  // On NVIDIA's driver, links of eight doubles come back right to only 1e-8.
  return traits_.has_doubles && canvas_.stage() == gl::Stage::compute && storage.link_reals != 8;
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
  if (const auto known = remembered_tiling(canvas_, kernel, vectors)) {
    tilings_[kind] = *known;
    return;
  }
  if (!traits_.is_long_job && sites_hopped_ < hops_that_repay_tuning &&
      geometry().half_volume() < sites_that_repay_tuning)
    return;
  // Undone also if a trial finds no memory.
  const std::shared_ptr<void> end_tuning(nullptr, [this](void*) { is_tuning_ = false; });
  is_tuning_ = true;
  const gl::Tiling best = tuned_tiling(canvas_, kernel, vectors, [&](const gl::Tiling& tiling) {
    tilings_[kind] = tiling;
    trial();
  });
  tilings_[kind] = best;
}

void Backend::compile_ahead(const std::function<void()>& work) {
  // Several ranks would work out their coefficients on the host, from sums that are not there.
  if (geometry().is_split()) return;
  bool& ahead = canvas_.device().queue().compiles_ahead;
  const std::shared_ptr<void> end(nullptr, [&ahead](void*) { ahead = false; });
  ahead = true;
  work();
}

Sums Backend::apply(const Update& update) { return updater_->run(update); }

void Backend::submit() {
  updater_->reducer().submit();
  canvas_.device().queue().flush();
}

void Backend::finish() { canvas_.device().queue().finish(); }

}  // namespace wcg::gpu
