#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "gl/queue.h"
#include "gl/readback.h"

namespace wcg::gl {

/// Brings a texture of one layer and 16-byte texels to the host again and again, while later passes
/// go on. The queue and the texture must outlive it.
class Fetcher {
 public:
  Fetcher(Queue& queue, Stage stage, const Texture& texture);
  Fetcher(const Fetcher&) = delete;
  Fetcher& operator=(const Fetcher&) = delete;

  /// Queues the copy.
  void start();
  /// The texels, which stay valid until the next start().
  const void* wait();

 private:
  Queue& queue_;
  const Texture& texture_;
  // The compute stage's way, and the fragment stage's.
  std::optional<Buffer> mapped_;
  std::optional<PreparedPass> copy_;
  std::optional<Fence> fence_;
  std::optional<Readback> readback_;
  std::vector<std::byte> pixels_;
};

}  // namespace wcg::gl
