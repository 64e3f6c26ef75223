#include "runtime/stage_choice.h"

#include "core/cache.h"
#include "core/error.h"
#include "core/log.h"
#include "gl/probes.h"

namespace wcg {
namespace {

constexpr double compute_advantage = 1.5;
// Consumer cards have 64 single-precision units to a double one. Emulation takes hundreds of
// instructions.
constexpr double slowest_usable_doubles = 90;

/// No for a device without compute shaders, or whose driver rejects the ones that `test` runs.
bool remembered_answer(const gl::DeviceInfo& info, std::string_view question,
                       const std::function<bool()>& test) {
  if (info.software || !info.has_compute) return false;
  const auto decide = [&]() -> std::size_t {
    try {
      return test() ? 1 : 0;
    } catch (const ResourceError& error) {
      log::warning("keeping to fragment shaders and single precision: {}", error.what());
      return 0;
    }
  };
  return remembered_choice(fmt::format("{} on {}, {}", question, info.renderer, info.version),
                           {"no", "yes"}, decide) == 1;
}

}  // namespace

gl::Stage faster_stage(const std::shared_ptr<gl::Device>& device) {
  const bool compute = remembered_answer(device->info(), "is compute faster", [&] {
    device->require_working(gl::Stage::compute);
    const double slowdown = gl::fragment_slowdown(*device);
    log::debug("fragment shaders take {:.2f} times as long as compute shaders", slowdown);
    return slowdown >= compute_advantage;
  });
  return compute ? gl::Stage::compute : gl::Stage::fragment;
}

bool has_usable_doubles(const std::shared_ptr<gl::Device>& device) {
  return remembered_answer(device->info(), "are doubles usable", [&] {
    const double slowdown = gl::double_slowdown(*device);
    log::debug("double precision takes {:.2f} times as long as single", slowdown);
    return slowdown <= slowest_usable_doubles;
  });
}

}  // namespace wcg
