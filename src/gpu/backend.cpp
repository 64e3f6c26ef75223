#include "gpu/backend.h"

#include <cstring>

#include "gpu/dirac.h"
#include "gpu/tuning.h"

namespace wcg::gpu {

Backend::Backend(Canvas canvas, bool may_tune)
    : canvas_(std::move(canvas)),
      may_tune_(may_tune),
      updater_(std::make_unique<Updater>(canvas_)) {}

Backend::~Backend() = default;

bool Backend::supports(const Storage& storage) const {
  if (storage.precision != Precision::double_) return true;
  // On NVIDIA's driver, links of eight doubles come back right to only 1e-8.
  return canvas_.stage() == gl::Stage::compute && storage.link_reals != 8;
}

bool Backend::can_reach(const Field& field) const {
  return dynamic_cast<const DeviceField*>(&field) != nullptr;
}

std::unique_ptr<Field> Backend::make_field(const FieldShape& shape) {
  return std::make_unique<DeviceField>(canvas_, shape);
}

std::unique_ptr<wcg::Dirac> Backend::make_dirac(const DiracData& data, const Storage& storage,
                                                int sources) {
  auto dirac = std::make_unique<Dirac>(canvas_, *updater_, data, links_for(data, storage));
  if (may_tune_ && is_worth_tuning(canvas_)) tune(*dirac, data, storage, sources);
  if (geometry().is_split()) dirac->fetch_ghosts_with(faces(data.action.reach()));
  return dirac;
}

GhostExchange& Backend::faces(int depth) {
  std::unique_ptr<GhostExchange>& exchange = faces_[depth];
  if (!exchange)
    exchange = std::make_unique<GhostExchange>(canvas_, Halo::faces(geometry(), depth));
  return *exchange;
}

void Backend::tune(Dirac& dirac, const DiracData& data, const Storage& storage, int sources) {
  std::vector<DeviceField> trial;
  trial.reserve(2);
  const auto hop_with = [&](const gl::Tiling& tiling) {
    while (trial.size() < 2) {
      const FieldShape shape{data.action.spins(), sources, storage.precision};
      apply({.result = &trial.emplace_back(canvas_, shape)});
    }
    dirac.set_tiling(tiling);
    // The heaviest pass of a solve, back and forth, so that the cache holds no more than it will
    // then.
    for (const Parity parity : both_parities) {
      DeviceField* const here = &trial[static_cast<int>(parity)];
      const DeviceField* const there = &trial[1 - static_cast<int>(parity)];
      dirac.apply({Stencil::Form::multiply, parity, there, here}, {.result = here, .norm2 = true});
    }
  };
  const std::string kernel =
      fmt::format("{} in {} precision with {} reals a link", data.action.traits().name,
                  wcg::name(storage.precision), storage.link_reals);
  dirac.set_tiling(tuned_tiling(canvas_, kernel, sources, hop_with));
}

std::shared_ptr<const OperatorLinks> Backend::links_for(const DiracData& data,
                                                        const Storage& storage) {
  std::erase_if(links_in_use_, [](const auto& links) { return links.expired(); });
  for (const auto& links : links_in_use_) {
    if (links.lock()->serve(data, storage)) return links.lock();
  }
  auto links = std::make_shared<const OperatorLinks>(canvas_, data, storage);
  links_in_use_.push_back(links);
  return links;
}

// Half precision travels as single, so that only shaders know its format.
void Backend::upload(const HostField& from, Field& to) {
  const FieldShape& shape = to.shape();
  std::optional<DeviceField> single;
  if (shape.precision == Precision::half) single.emplace(canvas_, shape.with(Precision::single));
  gl::Texture& texture = (single ? *single : dynamic_cast<DeviceField&>(to)).planes;
  const int planes = DeviceField::planes_of(shape);
  for (int source = 0; source < shape.sources; ++source) {
    canvas_.upload(texture, source * planes, planes, [&](Index half_index, double* reals) {
      std::memcpy(reals, from.site(half_index, source), shape.components() * sizeof(Complex));
    });
  }
  if (single) apply({.result = &to, .terms = {{1.0, &*single}}});
}

void Backend::download(const Field& from, HostField& to) {
  const FieldShape& shape = from.shape();
  std::optional<DeviceField> single;
  if (shape.precision == Precision::half) {
    apply({.result = &single.emplace(canvas_, shape.with(Precision::single)),
           .terms = {{1.0, &from}}});
  }
  const gl::Texture& texture = (single ? *single : dynamic_cast<const DeviceField&>(from)).planes;
  const int planes = DeviceField::planes_of(shape);
  for (int source = 0; source < shape.sources; ++source) {
    canvas_.download(texture, source * planes, planes, [&](Index half_index, const double* reals) {
      auto* values = reinterpret_cast<double*>(to.site(half_index, source));
      // Ghosts on the device may never have been written.
      if (geometry().is_split() && !geometry().owns(geometry().site(2 * half_index))) {
        std::fill_n(values, 2 * shape.components(), 0);
      } else {
        std::copy_n(reals, 2 * shape.components(), values);
      }
    });
  }
}

Sums Backend::apply(const Update& update) { return updater_->run(update); }

SumValues Backend::values(Sums sums) { return updater_->reducer().values(sums); }

void Backend::submit() {
  updater_->reducer().submit();
  gl::Queue::flush();
}

void Backend::finish() { canvas_.device().queue().finish(); }

}  // namespace wcg::gpu
