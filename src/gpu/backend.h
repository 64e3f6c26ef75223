#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "gpu/canvas.h"
#include "lattice/backend.h"
#include "lattice/halo.h"

namespace wcg::gpu {

class DeviceField;
class GhostExchange;
class Updater;

/// What a Context knows of the device and the job.
struct BackendTraits {
  bool has_half = true;
  bool has_doubles = true;
  /// Whether the job is known to be long enough to repay tuning.
  bool is_long_job = false;
};

/// Fields in textures, and shaders of either stage.
class Backend final : public wcg::Backend {
 public:
  explicit Backend(Canvas canvas, const BackendTraits& traits = {});
  ~Backend() override;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  const Canvas& canvas() const { return canvas_; }
  GhostExchange& exchange(const Halo& halo);

  std::string name() const override { return wcg::name(canvas_.stage()); }
  const Geometry& geometry() const override { return canvas_.geometry(); }
  bool supports(const Storage& storage) const override;
  bool can_reach(const Field& field) const override { return !field.is_on_host(); }
  bool keeps_as(const Field& field, const FieldType& type) const override {
    return !field.is_on_host() && &field.backend() == this && field.type() == type;
  }
  std::unique_ptr<Field> make_field(const FieldType& type) override;
  std::unique_ptr<wcg::Backend> for_wide_fields(const Geometry& geometry,
                                                int width) const override {
    return std::make_unique<Backend>(canvas_.wide(geometry, width), traits_);
  }

  Sums apply(const Update& update) override;
  Sums apply(const DiracTerms& terms, const Stencil& stencil, const Update& update) override;
  Sums apply(const CoarseStencil& stencil, const Update& update) override;
  Sums apply(const SliceStencil& stencil, const Update& update) override;
  Sums run(const Kernel& kernel, const Call& call) override;
  std::vector<Complex> sum_over_planes(const Field& vectors,
                                       const std::array<Complex, 2>& steps) override;

  void tune(const DiracTerms& terms, int vectors, const std::function<void()>& trial) override;
  void compile_ahead(const std::function<void()>& work) override;
  void submit() override;
  void finish() override;

 private:
  using StencilKind = std::tuple<ActionKind, Precision, int, int>;
  static StencilKind kind_of(const DiracTerms& terms, int vectors) {
    return {terms.action.kind, terms.storage.precision, terms.storage.link_reals, vectors};
  }

  void transfer(const Field& from, Field& to) override;
  void upload(const Field& from, DeviceField& to);
  void download(const DeviceField& from, Field& to);
  void convert(const DeviceField& from, DeviceField& to, std::optional<int> only_slice = {});
  Sums run(const Kernel& kernel, const Call& call, Parity parity);

  Canvas canvas_;
  BackendTraits traits_;
  std::unique_ptr<Updater> updater_;
  std::map<const Halo*, std::unique_ptr<GhostExchange>> exchanges_;
  std::map<StencilKind, gl::Tiling> tilings_;
  /// Of all stencils so far, times their sources.
  Index sites_hopped_ = 0;
  /// Stencils then work on this rank's block alone, since other ranks may not be tuning.
  bool is_tuning_ = false;
};

}  // namespace wcg::gpu
