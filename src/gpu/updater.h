#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gpu/reducer.h"
#include "gpu/update_pass.h"

namespace wcg::gpu {

/// An operator's part in an Update.
struct StencilPart {
  using Identity = std::vector<Index>;

  /// Equal only for parts that `describe` the same.
  Identity identity{};
  bool double_math = false;
  gl::Tiling tiling{};
  /// As in Kernel.
  int helpers = 1;
  /// Whether one invocation can take several sources as one long vector.
  bool can_fuse_sources = false;
  /// Whether an invocation reads texels of the result that others write.
  bool spreads_result = false;
  std::function<void(UpdatePass&)> describe{};
  /// On several ranks: the steps that it takes, and what completes the ghosts that it needs.
  int halo_depth = 0;
  std::function<void()> await_ghosts{};
};

/// Runs Updates within the rules of the canvas's stage, and keeps their passes for the next time.
class Updater {
 public:
  explicit Updater(const Canvas& canvas) : canvas_(canvas), reducer_(Reducer::make(canvas)) {}

  Sums run(const Update& update, const StencilPart& stencil = {});

  Reducer& reducer() { return *reducer_; }
  /// For a pass to write to, in place of a field that it also samples.
  DeviceField& spare(const DeviceField& like);
  /// For a pass to leave its addends in: doubles, or else `floats`.
  gl::Texture& site_sums(bool double_math, gl::Format floats, int slices);

 private:
  struct Kept {
    /// The uniforms of the coefficients come last in its pass.
    gl::PreparedPass prepared;
    /// Where the result goes: itself, or a spare that it then trades textures with.
    DeviceField* target;
    /// Where it leaves its sums, or else which of its settings is the slot of their total.
    gl::Texture* addends;
    std::optional<std::size_t> slot_setting;
    /// Of `at_surface`, if it runs in two parts.
    std::size_t part_setting;
  };

  Sums run_in_stage(const Update& update, const StencilPart& stencil);
  Sums run_whole(const Update& update, const StencilPart& stencil);
  void identify(const Update& update, const StencilPart& stencil);
  /// Its pass is yet to be prepared.
  Kept describe(const Update& update, const StencilPart& stencil);

  const Canvas& canvas_;
  std::unique_ptr<Reducer> reducer_;
  std::list<DeviceField> spares_;
  std::map<std::pair<gl::Format, int>, gl::Texture> site_sums_;
  /// By everything but the values of the coefficients.
  std::map<std::vector<Index>, Kept> kept_;
  std::vector<Index> identity_;
};

}  // namespace wcg::gpu
