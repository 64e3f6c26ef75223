#pragma once

#include <list>
#include <map>
#include <memory>
#include <utility>

#include "gpu/reducer.h"
#include "gpu/update_pass.h"

namespace wcg::gpu {

/// Runs Updates within the rules of the canvas's stage.
class Updater {
 public:
  explicit Updater(const Canvas& canvas) : canvas_(canvas), reducer_(Reducer::make(canvas)) {}

  /// A pass for `update`, to which an operator may add its stencil before it is run.
  UpdatePass begin(const Update& update, bool double_operator = false) const;
  Sums run(UpdatePass pass, const Update& update, const gl::Tiling& tiling = {});

  Reducer& reducer() { return *reducer_; }

 private:
  Sums run_whole(UpdatePass& pass, const Update& update, const gl::Tiling& tiling);
  DeviceField& spare(const FieldShape& shape);
  gl::Texture& site_sums(gl::Format format, int layers);

  const Canvas& canvas_;
  std::unique_ptr<Reducer> reducer_;
  std::list<DeviceField> spares_;
  std::map<std::pair<gl::Format, int>, gl::Texture> site_sums_;
};

}  // namespace wcg::gpu
