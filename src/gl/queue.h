#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "gl/pass_order.h"
#include "gl/prepared_pass.h"
#include "gl/program_cache.h"

namespace wcg::gl {

/// Runs passes in order. It puts a barrier only between compute passes that depend on each other,
/// so that the others may overlap.
class Queue {
 public:
  Queue();

  PreparedPass prepare(Pass pass, const Launch& launch);
  void run(const PreparedPass& prepared);
  void run(const Pass& pass, const Launch& launch) { run(prepare(pass, launch)); }
  /// Sends what has been queued to the device.
  void flush();
  /// Waits until the device has done everything.
  void finish();
  /// How many passes have been queued so far.
  long queued() const { return queued_; }
  /// Tells it that the device has done that many. If those are all, the next are sent at once.
  void note_done(long passes);

  ProgramCache& programs() { return programs_; }
  /// While this is set, those who queue long shaders only start to compile them.
  bool compiles_ahead = false;

 private:
  void draw(const PreparedPass& prepared);
  void dispatch(const PreparedPass& prepared);

  ProgramCache programs_;
  Handle vertex_array_;
  long queued_ = 0;
  long idle_after_ = 0;
  long batch_passes_ = 0;
  long batch_texels_ = 0;
  PassOrder order_;
  bool backwards_ = false;
  bool computed_since_draw_ = false;
  // What is bound, since drivers validate everything that is bound again.
  std::shared_ptr<Program> program_;
  std::array<std::uint64_t, Texture::spare_unit> textures_{};
  std::array<std::uint64_t, 8> images_{};
};

}  // namespace wcg::gl
