#pragma once

#include <map>
#include <string>
#include <vector>

#include "gpu/device_field.h"
#include "lattice/update.h"

namespace wcg::gpu {

/// Spells out an Update as the macros and textures of shaders/gpu/update.glsl.
class UpdatePass {
 public:
  UpdatePass(const Canvas& canvas, int planes, bool double_math);

  gl::Pass& pass() { return pass_; }
  bool double_math() const { return double_math_; }
  bool reads(const Field& field) const;

  /// Lets the shader load `field` as NAME(texel, source), at its own texel if it also writes it.
  void read_as(std::string_view name, const Field& field);
  /// The same at any texel.
  void read_anywhere_as(std::string_view name, const Field& field);
  /// Lets the shader store to `field` as store_NAME(vector). It comes before any read of that
  /// field.
  void write_as(const std::string& name, DeviceField& field);
  /// Adds everything on the right-hand sides of `update`. The last uniforms are then a constant and
  /// a ratio code for each coefficient, whose values are left to the caller.
  void read_terms(const Update& update, const gl::Texture& sums);

 private:
  std::string loader(const Field& field);

  gl::Pass pass_;
  bool double_math_;
  std::vector<const Field*> fields_;
  std::map<const Field*, std::string> written_;
};

}  // namespace wcg::gpu
