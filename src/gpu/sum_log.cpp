#include "gpu/sum_log.h"

#include <utility>

namespace wcg::gpu {

SumLog::SumLog(const Reducer::Area& area)
    : addends_(gl::Format::rgba32f, area.size, 1), reducer_(Reducer::make(area)) {}

void SumLog::record() {
  if (std::ssize(queued_) == Sums::lifetime) fetch();
  queued_.push_back(reducer_->reduce(addends_, 1, false));
}

std::vector<glm::dvec3> SumLog::take() {
  fetch();
  return std::exchange(fetched_, {});
}

void SumLog::fetch() {
  for (const Sums sums : std::exchange(queued_, {})) {
    const SumValues values = reducer_->values(sums);
    fetched_.emplace_back(values.dot.real(), values.dot.imag(), values.norm2);
  }
}

}  // namespace wcg::gpu
