#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "gpu/canvas.h"
#include "lattice/coefficient.h"

namespace wcg::gpu {

/// Adds up what kernels leave at each site, in an order that depends on the lattice alone. Each
/// total goes to the next texel of a ring, where later kernels and the host can read it.
class Reducer {
 public:
  /// The one for the canvas's stage.
  static std::unique_ptr<Reducer> make(const Canvas& canvas);
  virtual ~Reducer() = default;

  /// `addends` has one plane for each slice: (Re dot, Im dot, norm2, 0), or under `norm2_only` that
  /// number in its first channel.
  Sums reduce(const gl::Texture& addends, int slices, bool norm2_only);
  void submit();
  SumValues values(Sums sums);

  const gl::Texture& ring() const { return ring_; }
  static int slot(Index serial) { return static_cast<int>(serial % Sums::lifetime); }

 protected:
  explicit Reducer(const Canvas& canvas);

  /// A pass that reads the first `count` texels of `addends` through shaders/gpu/site_sums.glsl.
  static gl::Pass reading(const gl::Texture& addends, Index count, int slices, bool norm2_only);

  /// Completes `first`, which reads the sites, and runs whatever else it takes.
  virtual void sum_into(int slot, gl::Pass first, gl::Texture& ring) = 0;
  /// Starts bringing the ring to the host, and returns what waits for it.
  virtual std::function<void()> start_reading() = 0;
  virtual glm::dvec4 host_value(int slot) const = 0;

  const Canvas& canvas() const { return canvas_; }

 private:
  struct Reading {
    Index end_serial;
    std::function<void()> wait;
  };

  const Canvas& canvas_;
  gl::Texture ring_;
  std::deque<Reading> readings_;
  Index issued_ = 0;
  Index submitted_ = 0;
  Index arrived_ = 0;
};

}  // namespace wcg::gpu
