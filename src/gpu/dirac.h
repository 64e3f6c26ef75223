#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "gpu/ghost_exchange.h"
#include "gpu/operator_links.h"
#include "gpu/updater.h"
#include "lattice/dirac.h"

namespace wcg::gpu {

/// Any action's shader, with the textures and uniforms that it needs.
class Dirac final : public wcg::Dirac {
 public:
  Dirac(const Canvas& canvas, Updater& updater, DiracData data,
        std::shared_ptr<const OperatorLinks> links);

  Sums apply(const Stencil& stencil, const Update& update) override;

  void set_tiling(const gl::Tiling& tiling) {
    if (std::exchange(tiling_, tiling) != tiling) identity_ = new_identity();
  }

  /// Until then it works on this rank's block alone, as tuning wants.
  void fetch_ghosts_with(GhostExchange& exchange) {
    exchange_ = &exchange;
    identity_ = new_identity();
  }

 private:
  void describe(const Stencil& stencil, UpdatePass& fused);
  void bind_clover(gl::Pass& pass, const Stencil& stencil);
  const gl::Texture& clover_texture(Parity parity, bool inverse);

  const Canvas& canvas_;
  Updater& updater_;
  DiracData data_;
  std::shared_ptr<const OperatorLinks> links_;
  std::string shader_;
  gl::Tiling tiling_;
  GhostExchange* exchange_ = nullptr;
  Index identity_ = new_identity();
  /// By parity, then term and inverse. Each is uploaded on first use, as a solve needs only some.
  std::array<std::array<std::optional<gl::Texture>, 2>, 2> clover_;
};

}  // namespace wcg::gpu
