#pragma once

#include "gl/launch.h"
#include "gl/pass.h"
#include "gl/program_cache.h"

namespace wcg::gl {

/// Runs passes in order. It puts a barrier only between compute passes that depend on each other,
/// so that the others may overlap.
class Queue {
 public:
  Queue();

  void run(const Pass& pass, const Launch& launch);
  /// Waits until the device has done everything.
  void finish() const;

  ProgramCache& programs() { return programs_; }

 private:
  void draw(const Pass& pass, const Launch& launch, Program& program);
  void dispatch(const Pass& pass, const Launch& launch, Program& program);
  void order_after_earlier_passes(const Pass& pass);

  ProgramCache programs_;
  Handle vertex_array_;
  long barriers_ = 0;
  bool computed_since_draw_ = false;
};

}  // namespace wcg::gl
