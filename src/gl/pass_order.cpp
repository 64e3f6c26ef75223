#include "gl/pass_order.h"

#include <algorithm>

namespace wcg::gl {

Barrier PassOrder::admit(const Pass& pass) {
  Barrier barrier = Barrier::none;
  for (const Pass::Binding& input : pass.inputs()) {
    if (input.texture->usage().written >= fetchable_) barrier = Barrier::fetches;
  }
  const auto write = [&](Usage& usage) {
    if (std::max(usage.read, usage.written) >= finished_) barrier = Barrier::full;
    usage.written = passes_;
  };
  for (const Pass::Binding& output : pass.outputs()) write(output.texture->usage());
  for (const Buffer* buffer : pass.buffers()) write(buffer->usage());
  for (const Pass::Binding& input : pass.inputs()) input.texture->usage().read = passes_;

  if (barrier != Barrier::none) fetchable_ = passes_;
  if (barrier == Barrier::full) finished_ = passes_;
  ++passes_;
  return barrier;
}

}  // namespace wcg::gl
