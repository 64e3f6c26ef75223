#pragma once

#include <functional>
#include <mutex>
#include <vector>

namespace wcg::gl {

/// A turn at the Device, for code that shares its process with other users of OpenGL. It waits for
/// other threads' turns and puts aside the thread's current context; at its end it releases the
/// Device's context and brings that one back. Scopes may nest.
class ContextScope {
 public:
  ContextScope();
  ~ContextScope();
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;

 private:
  std::unique_lock<std::recursive_mutex> turn_;
  std::vector<std::function<void()>> restorers_;
};

}  // namespace wcg::gl
