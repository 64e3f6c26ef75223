#include "core/host_array.h"

#include <sys/mman.h>

#include <cstring>

#include "core/error.h"
#include "core/memory.h"

namespace wcg {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
// Up to this, the C library may hand out used memory, which calloc would clear on one thread.
constexpr std::size_t most_recycled_bytes = std::size_t{128} << 20;

// Stencils stride across the whole array, and with small pages they wait on address translation.
void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page_bytes, huge_page_bytes, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % huge_page_bytes, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

void* allocate_zeroed(Index count, std::size_t element_bytes) {
  const double bytes = static_cast<double>(count) * static_cast<double>(element_bytes);
  const bool is_recycled = bytes >= huge_page_bytes && bytes <= most_recycled_bytes;
  void* memory = is_recycled ? std::malloc(count * element_bytes)
                             : std::calloc(std::max<Index>(count, 1), element_bytes);
  if (memory == nullptr) {
    throw ResourceError("could not allocate {} of host memory", format_bytes(bytes));
  }
  prefer_huge_pages(memory, count * element_bytes);
  if (!is_recycled) return memory;
  const auto clear = [memory](Index begin, Index end) {
    std::memset(static_cast<char*>(memory) + begin, 0, end - begin);
  };
  for_each_block(static_cast<Index>(bytes), clear, 1 << 16);
  return memory;
}

}  // namespace wcg
