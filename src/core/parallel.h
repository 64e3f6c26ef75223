#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace wcg {

using Index = std::int64_t;

void set_thread_count(int threads);
int thread_count();
/// Takes no more than one of that many equal shares of the cores, unless OMP_NUM_THREADS is set.
void share_cores(int processes);

/// Work is shared out in blocks of this fixed size, so that no sum depends on the thread count.
inline constexpr Index block_size = 64;

/// Calls body(begin, end) on each block of [0, count), in parallel. `body` must not throw.
template <typename Body>
void for_each_block(Index count, const Body& body, Index size = block_size) {
#pragma omp parallel for schedule(static) if (count > 8 * size)
  for (Index begin = 0; begin < count; begin += size) {
    body(begin, std::min(begin + size, count));
  }
}

/// Calls body(i) for each i in [0, count), in parallel. `body` must not throw.
template <typename Body>
void parallel_for(Index count, const Body& body) {
  for_each_block(count, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) body(i);
  });
}

/// Joins the values of body(begin, end) pairwise in a fixed order, which also keeps rounding small.
template <typename Body, typename Join>
auto reduce_blocks(Index count, const Body& body, const Join& join, Index size = block_size) {
  const Index blocks = (count + size - 1) / size;
  std::vector<decltype(body(count, count))> parts(std::max<Index>(blocks, 1));
  for_each_block(
      count, [&](Index begin, Index end) { parts[begin / size] = body(begin, end); }, size);
  for (Index stride = 1; stride < blocks; stride *= 2) {
    for (Index i = 0; i + stride < blocks; i += 2 * stride) {
      parts[i] = join(parts[i], parts[i + stride]);
    }
  }
  return parts.front();
}

/// Joins body(i) over [0, count), with the same bits on any number of threads.
template <typename Body, typename Join>
auto parallel_reduce(Index count, const Body& body, const Join& join, Index size = block_size) {
  const auto join_block = [&](Index begin, Index end) {
    auto total = body(begin);
    for (Index i = begin + 1; i < end; ++i) total = join(total, body(i));
    return total;
  };
  return reduce_blocks(count, join_block, join, size);
}

template <typename Body>
auto parallel_sum(Index count, const Body& body) {
  return parallel_reduce(count, body, [](const auto& a, const auto& b) { return a + b; });
}

inline double larger_or_nan(double a, double b) { return a > b || std::isnan(a) ? a : b; }

/// The largest body(i), or NaN if any is.
template <typename Body>
double parallel_max(Index count, const Body& body) {
  return parallel_reduce(count, body, [](double a, double b) { return larger_or_nan(a, b); });
}

}  // namespace wcg
