#pragma once

#include <array>
#include <memory>

#include "gpu/backend.h"
#include "gpu/operator_links.h"
#include "update/hmc/phase_space.h"

namespace wcg::update {

/// Two rows of each link, in the very textures that the operators of a back end hop along.
class MovingLinks {
 public:
  /// With undefined contents.
  MovingLinks(const gpu::Canvas& canvas, Precision precision);

  const gpu::Canvas& canvas() const { return backend_.canvas(); }
  const QuarkSpace& quarks() const { return quarks_; }
  gpu::LinkField& field() { return *links_->links; }
  const gpu::LinkField& field() const { return *links_->links; }

  /// A pass of `kernel` over one parity, which computes in the precision of the links.
  gl::Pass make_pass(std::string_view kernel, Parity parity) const;
  /// The same, with the links as `links_here` and `links_there`.
  gl::Pass make_reading_pass(std::string_view kernel, Parity parity) const;
  /// With the four directions as its slices.
  void run_on_links(const gl::Pass& pass) const;
  void run_on_sites(const gl::Pass& pass) const;

  /// Both hold two rows, and `from` is in single precision. Double ones are made unitary.
  void copy(const gpu::LinkField& from, gpu::LinkField& to) const;

 private:
  gpu::Backend backend_;
  QuarkSpace quarks_;
  std::shared_ptr<gpu::OperatorLinks> links_;
};

/// By parity: two planes for each direction, as in shaders/update/su3.glsl.
using DeviceMomenta = std::array<gl::Texture, 2>;

}  // namespace wcg::update
