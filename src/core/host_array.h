#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>

#include "core/memory.h"
#include "core/parallel.h"

namespace wcg {

/// Zeroed memory for std::free, or a ResourceError.
void* allocate_zeroed(Index count, std::size_t element_bytes);

/// A large fixed-size array that starts as zeros. Unlike std::vector it leaves new pages untouched,
/// so that the threads which fill it also share the cost of mapping it.
template <typename T>
class HostArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit HostArray(Index size)
      : size_(size),
        claim_(MemoryClaim::on_host(static_cast<double>(size) * sizeof(T))),
        data_(static_cast<T*>(allocate_zeroed(size, sizeof(T)))) {}
  HostArray(const HostArray& other) : HostArray(other.size_) {
    // In pieces of at least a cache line, which threads do not share.
    constexpr Index piece = 1 + 256 / sizeof(T);
    parallel_for((size_ + piece - 1) / piece, [&](Index n) {
      std::copy_n(&other[n * piece], std::min(piece, size_ - n * piece), &(*this)[n * piece]);
    });
  }
  HostArray(HostArray&&) noexcept = default;
  HostArray& operator=(HostArray other) noexcept {
    size_ = other.size_;
    claim_ = std::move(other.claim_);
    data_ = std::move(other.data_);
    return *this;
  }
  ~HostArray() = default;

  Index size() const { return size_; }
  T* data() { return data_.get(); }
  const T* data() const { return data_.get(); }
  T& operator[](Index i) { return data()[i]; }
  const T& operator[](Index i) const { return data()[i]; }
  std::span<T> span() { return {data(), static_cast<std::size_t>(size_)}; }
  std::span<const T> span() const { return {data(), static_cast<std::size_t>(size_)}; }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };

  Index size_;
  MemoryClaim claim_;
  std::unique_ptr<T, Free> data_;
};

}  // namespace wcg
