#include "gl/device.h"

#include <algorithm>

#include "core/communicator.h"
#include "core/error.h"
#include "core/log.h"
#include "gl/probes.h"

namespace wcg::gl {
namespace {

std::weak_ptr<Device> open_device;

/// Opens devices by index, and remembers why some would not.
class Prober {
 public:
  Prober() : sources_(egl_sources()) {
    for (ContextSource& source : glfw_sources()) sources_.push_back(std::move(source));
  }

  int count() const { return static_cast<int>(sources_.size()); }
  bool known_as_software(int index) const { return sources_[index].software; }
  bool is_window(int index) const { return sources_[index].system != std::string_view("EGL"); }

  std::shared_ptr<Device> try_open(int index) {
    try {
      return std::make_shared<Device>(sources_[index], index);
    } catch (const ResourceError& error) {
      log::debug("device {}: {}", index, error.what());
      last_failure_ = error.what();
      return nullptr;
    }
  }

  [[noreturn]] void fail() const {
    throw ResourceError(
        "no usable OpenGL 3.3 device: {}. Install your GPU's OpenGL driver, or Mesa (on Debian and "
        "Ubuntu: apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri), or use `backend cpu`",
        last_failure_);
  }

 private:
  std::vector<ContextSource> sources_;
  std::string last_failure_ = "neither an EGL device nor a display was found";
};

std::shared_ptr<Device> open_best(Prober& prober, std::size_t turn) {
  std::vector<int> hardware;
  for (int index = 0; index < prober.count(); ++index) {
    // A window would only lead to one of EGL's devices again.
    if (prober.known_as_software(index) || (!hardware.empty() && prober.is_window(index))) continue;
    auto device = prober.try_open(index);
    if (!device || device->info().software) continue;
    if (hardware.size() == turn) return device;
    hardware.push_back(index);
  }
  if (!hardware.empty()) {
    if (auto device = prober.try_open(hardware[turn % hardware.size()])) return device;
  }
  for (int index = 0; index < prober.count(); ++index) {
    if (auto device = prober.try_open(index)) return device;
  }
  prober.fail();
}

std::shared_ptr<Device> open_by_index(Prober& prober, int index) {
  if (prober.count() == 0) prober.fail();
  if (index < 0 || index >= prober.count()) {
    throw ResourceError("there is no device {}; 'wilsoncg devices' lists those there are", index);
  }
  auto device = prober.try_open(index);
  if (!device) prober.fail();
  return device;
}

}  // namespace

Device::Device(const ContextSource& source, int index)
    : context_(source.open()), info_(query_device_info()) {
  info_.index = index;
  info_.system = source.system;
  if (info_.identity.empty()) info_.identity = std::to_string(index);
}

void Device::require_working(Stage stage) {
  if (std::ranges::count(working_stages_, stage) > 0) return;
  if (!passes_through(*this, stage, Format::rgba32f)) {
    throw ResourceError(
        "the OpenGL driver of {} ({}) does not run {} shaders: a simple one gave a wrong result. "
        "Update the driver, or try another `backend` or `device`",
        info_.renderer, info_.version, name(stage));
  }
  if (stage == Stage::fragment)
    info_.draws_half_precision = passes_through(*this, stage, Format::rgba16_snorm);
  working_stages_.push_back(stage);
}

std::shared_ptr<Device> Device::open(std::optional<int> index) {
  if (auto device = open_device.lock()) {
    if (index && *index != device->info().index) {
      throw ResourceError("device {} is in use, and a process can use only one at a time",
                          device->info().index);
    }
    device->make_current();
    return device;
  }
  Prober prober;
  auto device = index ? open_by_index(prober, *index)
                      : open_best(prober, Communicator::world().rank_on_host());
  open_device = device;
  return device;
}

std::vector<DeviceInfo> Device::list() {
  if (!open_device.expired()) throw Error("devices cannot be listed while one is in use");
  Prober prober;
  std::vector<DeviceInfo> devices;
  for (int index = 0; index < prober.count(); ++index) {
    if (const auto device = prober.try_open(index)) devices.push_back(device->info());
  }
  if (devices.empty()) prober.fail();
  return devices;
}

}  // namespace wcg::gl
