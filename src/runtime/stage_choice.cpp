#include "runtime/stage_choice.h"

#include <algorithm>
#include <limits>

#include "core/cache.h"
#include "core/error.h"
#include "core/log.h"
#include "gpu/backend.h"
#include "gpu/tuning.h"
#include "lattice/gauge_field.h"

namespace wcg {
namespace {

constexpr double compute_advantage = 1.5;
// Consumer cards have 64 single-precision units to a double one; emulation is slower still.
constexpr double slowest_usable_doubles = 64;

double hopping_seconds(const std::shared_ptr<gl::Device>& device, gl::Stage stage,
                       Precision precision) {
  const Geometry geometry({16, 16, 16, 16});
  gpu::Backend backend({device, stage, geometry});
  const auto links = backend.make_field(FieldType::links({precision, 12}));
  copy(GaugeField::unit(geometry), *links);
  const DiracTerms wilson{{.kappa = 0.125}, {precision, 12}, links.get()};
  const auto in = backend.make_field(FieldType::vectors(4, Subset::even, precision));
  const auto out = backend.make_field(in->type().on(Subset::odd));
  backend.apply({.result = in.get()});
  const TimedRun hop = gpu::brief_timing(*device, [&] {
    backend.apply(wilson, {Stencil::Form::solve, in.get()}, {.result = out.get()});
  });
  // The least, because another process on the device must not decide what is remembered.
  double seconds = std::numeric_limits<double>::infinity();
  warm_up([&] { return seconds = std::min(seconds, hop()); });
  log::debug("a hopping term in the {} stage and {} precision takes {:.1f} us", name(stage),
             name(precision), 1e6 * seconds);
  return seconds;
}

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
    return hopping_seconds(device, gl::Stage::fragment, Precision::single) >=
           compute_advantage * hopping_seconds(device, gl::Stage::compute, Precision::single);
  });
  return compute ? gl::Stage::compute : gl::Stage::fragment;
}

bool has_usable_doubles(const std::shared_ptr<gl::Device>& device) {
  return remembered_answer(device->info(), "are doubles usable", [&] {
    return hopping_seconds(device, gl::Stage::compute, Precision::double_) <=
           slowest_usable_doubles * hopping_seconds(device, gl::Stage::compute, Precision::single);
  });
}

}  // namespace wcg
