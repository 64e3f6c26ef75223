#pragma once

#include <string>
#include <vector>

#include "gpu/device_field.h"
#include "lattice/update.h"

namespace wcg::gpu {

/// Spells out an Update as the macros, textures and uniforms of shaders/gpu/update.glsl.
class UpdatePass {
 public:
  UpdatePass(const Canvas& canvas, int planes, bool double_math, const gl::Texture& sums);

  gl::Pass& pass() { return pass_; }
  bool double_math() const { return double_math_; }
  bool reads(const Field& field) const;

  /// Lets the shader load `field` as NAME(texel, source).
  void read_as(std::string_view name, const Field& field);
  /// Lets the shader store to `field` as store_NAME(vector).
  void write_as(const std::string& name, DeviceField& field);
  /// Adds everything on the right-hand sides of `update`.
  void read_terms(const Update& update);

 private:
  std::string loader(const Field& field);
  std::string factor(const Coefficient& coefficient);
  std::string additions(std::string_view sum, const std::vector<Term>& terms);

  gl::Pass pass_;
  bool double_math_;
  const gl::Texture& sums_;
  std::vector<const Field*> fields_;
  int factors_ = 0;
  bool reads_sums_ = false;
};

}  // namespace wcg::gpu
