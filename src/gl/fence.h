#pragma once

#include <memory>

namespace wcg::gl {

/// A point in the queue of commands. Making one sends all before it to the device.
class Fence {
 public:
  Fence();
  void wait() const;

 private:
  std::unique_ptr<void, void (*)(void*)> sync_;
};

}  // namespace wcg::gl
