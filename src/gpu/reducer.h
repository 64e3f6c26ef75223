#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "gpu/canvas.h"
#include "lattice/coefficient.h"

namespace wcg::gpu {

/// Adds up what kernels leave at each site, in an order that depends on the lattice alone. Each
/// total goes to the next texel of a ring, where later kernels and the host can read it.
class Reducer {
 public:
  static constexpr int ring_size = 256;

  /// The first `texels` of textures of this size, on a device that outlives the Reducer.
  struct Area {
    gl::Device* device;
    gl::Stage stage;
    glm::ivec2 size;
    Index texels;
    /// On several ranks: sums then leave out its ghosts, and values() include the other ranks.
    const Canvas* block = nullptr;

    static Area of(const Canvas& canvas) {
      return {&canvas.device(), canvas.stage(), canvas.size(), canvas.texels(),
              canvas.geometry().is_split() ? &canvas : nullptr};
    }
  };

  /// The one for the stage.
  static std::unique_ptr<Reducer> make(const Area& area);
  static std::unique_ptr<Reducer> make(const Canvas& canvas) { return make(Area::of(canvas)); }
  virtual ~Reducer() = default;

  /// `addends` has one plane for each slice: (Re dot, Im dot, norm2, 0), or under `norm2_only` that
  /// number in its first channel.
  Sums reduce(const gl::Texture& addends, int slices, bool norm2_only);
  /// Lets a pass over the area add up its own sums with add_to_total() of shaders/gpu/total.glsl,
  /// if that is possible and quicker. The pass's newest uniform is then the slot of issue().
  virtual bool attach_to(gl::Pass& /*pass*/) { return false; }
  /// The next sum. If the one whose slot it takes is still in use, that goes to the host first.
  Sums issue();
  /// Whether a shader can work the coefficient out from the ring.
  bool holds(const Coefficient& coefficient) const;
  void submit();

  gl::Texture& ring() { return ring_; }
  static int slot(const Sums& sums) {
    return sums.record() != nullptr ? static_cast<int>(sums.record()->serial % ring_size) : 0;
  }

 protected:
  explicit Reducer(const Area& area);

  struct Addends {
    const gl::Texture* texture;
    /// How many of its texels count.
    Index count;
    int slices = 1;
    bool norm2_only = false;
    const Canvas* block = nullptr;
  };

  /// A pass that reads them through shaders/gpu/site_sums.glsl.
  static gl::Pass reading(const Addends& addends);

  virtual void sum_into(int slot, const Addends& addends) = 0;
  /// Starts bringing the ring to the host, and returns what waits for it.
  virtual std::function<void()> start_reading() = 0;
  virtual glm::dvec4 host_value(int slot) const = 0;

  gl::Queue& queue() const { return area_.device->queue(); }

 private:
  struct Reading {
    Index end_serial;
    long passes_before;
    std::function<void()> wait;
  };

  SumValues read(Index serial);
  SumValues over_ranks(const SumValues& own) const;

  Area area_;
  gl::Texture ring_;
  std::deque<Reading> readings_;
  std::array<Sums, ring_size> in_ring_;
  Index issued_ = 0;
  Index submitted_ = 0;
  Index arrived_ = 0;
};

}  // namespace wcg::gpu
