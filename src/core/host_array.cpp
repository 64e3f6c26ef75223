#include "core/host_array.h"

#include <sys/mman.h>

#include "core/error.h"
#include "core/memory.h"

namespace wcg {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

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
  void* memory = std::calloc(std::max<Index>(count, 1), element_bytes);
  if (memory == nullptr) {
    throw ResourceError("could not allocate {} of host memory", format_bytes(bytes));
  }
  prefer_huge_pages(memory, count * element_bytes);
  return memory;
}

}  // namespace wcg
