#include "gpu/tuning.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/cache.h"
#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg::gpu {
namespace {

// Below this a pass takes hardly longer than its launch.
constexpr Index least_tuned_sites = 1 << 14;

std::vector<gl::Tiling> candidate_tilings(glm::ivec2 size, int slices) {
  using Groups = std::vector<glm::ivec2>;
  const Groups groups =
      slices == 1 ? Groups{{16, 16}, {16, 8}, {32, 8}, {32, 4}, {8, 16}, {8, 8}, {64, 4}, {32, 16}}
                  : Groups{{16, 8}, {16, 4}, {8, 8}, {8, 4}, {16, 2}, {32, 4}};
  std::vector<gl::Tiling> tilings;
  for (const glm::ivec2 group : groups) {
    tilings.push_back({group, 0});
    for (int strip = size.x / 2; strip >= std::max(64, size.x / 8); strip /= 2) {
      tilings.push_back({group, strip});
    }
  }
  return tilings;
}

}  // namespace

double time_briefly(gl::Device& device, const std::function<void()>& queue_work) {
  const auto time = [&](int calls) {
    const Stopwatch clock;
    for (int call = 0; call < calls; ++call) queue_work();
    device.queue().finish();
    return clock.seconds() / calls;
  };
  time(1);
  const int calls = static_cast<int>(std::clamp(2e-3 / time(1), 1.0, 100.0));
  return std::min({time(calls), time(calls), time(calls)});
}

bool is_worth_tuning(const Canvas& canvas) {
  return canvas.stage() == gl::Stage::compute && !canvas.device().info().software &&
         canvas.geometry().half_volume() >= least_tuned_sites;
}

gl::Tiling tuned_tiling(const Canvas& canvas, const std::string& kernel, int slices,
                        const std::function<double(const gl::Tiling&)>& seconds_with) {
  const std::vector<gl::Tiling> tilings = candidate_tilings(canvas.size(), slices);
  std::vector<std::string> names;
  names.reserve(tilings.size());
  for (const gl::Tiling& tiling : tilings) {
    names.push_back(
        fmt::format("groups of {}x{}, strips of {}", tiling.group.x, tiling.group.y, tiling.strip));
  }
  const gl::DeviceInfo& info = canvas.device().info();
  const std::string question =
      fmt::format("tiling of {} with {} sources on {}, {}, {}", kernel, slices,
                  to_string(canvas.geometry().extents()), info.renderer, info.version);

  return tilings[remembered_choice(question, names, [&] {
    log::info("tuning {} for this device and lattice; the result is kept", kernel);
    std::vector<double> seconds;
    for (std::size_t i = 0; i < tilings.size(); ++i) {
      seconds.push_back(seconds_with(tilings[i]));
      log::debug("{}: {:.1f} us", names[i], 1e6 * seconds.back());
    }
    return std::ranges::min_element(seconds) - seconds.begin();
  })];
}

}  // namespace wcg::gpu
