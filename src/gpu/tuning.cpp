#include "gpu/tuning.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/cache.h"
#include "core/log.h"
#include "core/stopwatch.h"

namespace wcg::gpu {
namespace {

// Below this a pass takes hardly longer than its launch.
constexpr Index least_tuned_sites = 1 << 14;

std::vector<gl::Tiling> candidate_tilings(glm::ivec2 size, int slices) {
  std::vector<gl::Tiling> tilings;
  for (const int texels : slices == 1 ? std::vector{256, 128} : std::vector{128, 64}) {
    for (const int width : {4, 8, 16, 32}) {
      const bool holds_warp = texels / width >= gl::Tiling().warp_shape().y;
      for (const int strip : {0, size.x / 4}) {
        if (holds_warp && (strip == 0 || strip >= 64))
          tilings.push_back({.group = {width, texels / width}, .strip = strip});
      }
    }
  }
  return tilings;
}

std::string describe(const gl::Tiling& tiling) {
  return fmt::format("groups of {}x{}, strips of {}", tiling.group.x, tiling.group.y, tiling.strip);
}

Names describe(const std::vector<gl::Tiling>& tilings) {
  Names names;
  for (const gl::Tiling& tiling : tilings) names.push_back(describe(tiling));
  return names;
}

std::string question_for(const Canvas& canvas, const std::string& kernel, int slices) {
  const gl::DeviceInfo& info = canvas.device().info();
  return fmt::format("tiling of {} with {} sources on {}, {}, {}", kernel, slices,
                     to_string(canvas.geometry().extents()), info.renderer, info.version);
}

std::size_t fastest(gl::Device& device, const std::vector<gl::Tiling>& tilings,
                    const std::function<void(const gl::Tiling&)>& queue_work) {
  // Everything is compiled first, because the device slows down while it waits.
  for (const gl::Tiling& tiling : tilings) queue_work(tiling);
  gl::Tiling trial = tilings.front();
  const TimedRun time_trial = brief_timing(device, [&] { queue_work(trial); });
  warm_up(time_trial);

  std::vector<double> seconds(tilings.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < tilings.size(); ++i) {
      trial = tilings[i];
      seconds[i] = std::min(seconds[i], time_trial());
    }
  }
  for (std::size_t i = 0; i < tilings.size(); ++i) {
    log::debug("{}: {:.1f} us", describe(tilings[i]), 1e6 * seconds[i]);
  }
  return std::ranges::min_element(seconds) - seconds.begin();
}

}  // namespace

TimedRun brief_timing(gl::Device& device, const std::function<void()>& queue_work) {
  return per_call(2e-3, 200, [&device, queue_work](int calls) {
    const Stopwatch clock;
    for (int call = 0; call < calls; ++call) queue_work();
    device.queue().finish();
    return clock.seconds();
  });
}

bool is_worth_tuning(const Canvas& canvas) {
  return canvas.stage() == gl::Stage::compute && !canvas.device().info().software &&
         canvas.geometry().half_volume() >= least_tuned_sites;
}

std::optional<gl::Tiling> remembered_tiling(const Canvas& canvas, const std::string& kernel,
                                            int slices) {
  const std::vector<gl::Tiling> tilings = candidate_tilings(canvas.size(), slices);
  const auto known = known_choice(question_for(canvas, kernel, slices), describe(tilings));
  return known ? std::optional(tilings[*known]) : std::nullopt;
}

gl::Tiling tuned_tiling(const Canvas& canvas, const std::string& kernel, int slices,
                        const std::function<void(const gl::Tiling&)>& queue_work) {
  const std::vector<gl::Tiling> tilings = candidate_tilings(canvas.size(), slices);
  return tilings[remembered_choice(question_for(canvas, kernel, slices), describe(tilings), [&] {
    log::info("tuning {} for this device and lattice; the result is kept", kernel);
    return fastest(canvas.device(), tilings, queue_work);
  })];
}

}  // namespace wcg::gpu
