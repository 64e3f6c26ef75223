#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gl/context.h"
#include "gl/device_info.h"
#include "gl/downloader.h"
#include "gl/queue.h"
#include "gl/uploader.h"

namespace wcg::gl {

/// An open GPU. A process has one at a time, and uses it from one thread.
class Device {
 public:
  /// The device of that index, or else the first hardware, or else a software renderer. The ranks
  /// of a host take its hardware in turn. One that is already open is shared. Throws a
  /// ResourceError with the remedy.
  static std::shared_ptr<Device> open(std::optional<int> index = std::nullopt);

  /// Every device that works. Throws as open() does if there is none.
  static std::vector<DeviceInfo> list();

  Device(const ContextSource& source, int index);

  const DeviceInfo& info() const { return info_; }
  /// Runs a simple shader, once, and throws a ResourceError if its result is wrong.
  void require_working(Stage stage);
  Queue& queue() { return queue_; }
  Uploader& uploader() { return uploader_; }
  Downloader& downloader() { return downloader_; }
  /// For callers that may have used another OpenGL context in between.
  void make_current() { context_->make_current(); }

 private:
  std::unique_ptr<Context> context_;
  DeviceInfo info_;
  Queue queue_;
  Uploader uploader_{queue_};
  Downloader downloader_{queue_};
  std::vector<Stage> working_stages_;
};

}  // namespace wcg::gl
