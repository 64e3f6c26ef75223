#pragma once

#include <utility>

namespace wcg::gl {

/// Owns the name of an OpenGL object. Its Device must be alive and current when it goes.
class Handle {
 public:
  using Release = void (*)(unsigned);

  Handle(unsigned id, Release release) : id_(id), release_(release) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)), release_(other.release_) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(release_, other.release_);
    return *this;
  }
  ~Handle() {
    if (id_ != 0) release_(id_);
  }

  unsigned id() const { return id_; }

 private:
  unsigned id_;
  Release release_;
};

/// The numbers of the compute passes that last used a resource; see gl/pass_order.h.
struct Usage {
  long read = -1;
  long written = -1;
};

/// Throws if OpenGL has recorded an error since the last check, or the GPU was reset.
void check_errors(const char* doing);

}  // namespace wcg::gl
