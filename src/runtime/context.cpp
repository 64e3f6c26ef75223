#include "runtime/context.h"

#include <utility>

#include "core/log.h"
#include "core/memory.h"
#include "cpu/backend.h"
#include "gpu/backend.h"
#include "runtime/stage_choice.h"

namespace wcg {
namespace {

/// Whether a timing of the device comes out as yes on every rank. One rank of each host goes ahead
/// and caches its answer, since ranks that share a GPU would spoil each other's timings.
bool holds_on_all(const Communicator& ranks, const std::function<bool()>& timing) {
  const bool goes_ahead = ranks.rank_on_host() == 0;
  return ranks.all(!goes_ahead || timing()) && ranks.all(goes_ahead || timing());
}

}  // namespace

Context::Context(const ContextOptions& options, const Communicator& ranks) : ranks_(ranks) {
  const bool wants_doubles = options.correction == CorrectionChoice::gpu;
  if (options.backend == BackendChoice::cpu) {
    if (wants_doubles) throw InputError("`correction gpu` contradicts `backend cpu`");
    has_doubles_ = false;
    return;
  }
  ranks.together([&] { device_ = gl::Device::open(options.device); });
  const gl::DeviceInfo& info = device_->info();
  software_ranks_ = ranks.sum(info.software ? 1 : 0);
  if (options.backend == BackendChoice::compute ||
      (options.backend == BackendChoice::automatic &&
       holds_on_all(ranks, [this] { return faster_stage(device_) == gl::Stage::compute; }))) {
    stage_ = gl::Stage::compute;
  }
  if (stage_ == gl::Stage::compute && !info.has_compute) {
    throw ResourceError(
        "compute shaders need OpenGL 4.3, but {} has {}; use `backend cpu`, or fragment below "
        "double precision",
        info.renderer, info.version);
  }
  if (wants_doubles && !info.has_compute) {
    throw ResourceError("`correction gpu` needs OpenGL 4.3, but {} has {}; use `correction cpu`",
                        info.renderer, info.version);
  }
  if (options.correction != CorrectionChoice::automatic || stage_ == gl::Stage::fragment) {
    has_doubles_ = wants_doubles;
  }
  if (is_hardware_gpu()) {
    free_bytes_ = gl::query_free_bytes();
    MemoryClaim::note_free_on_device(free_bytes_);
  }
}

std::vector<Context> Context::each(ContextOptions options) {
  const bool every = options.backend == BackendChoice::automatic;
  std::vector<Context> contexts;
  const auto add = [&](BackendChoice choice) {
    options.backend = choice;
    if (choice == BackendChoice::cpu) options.correction = CorrectionChoice::cpu;
    contexts.emplace_back(options);
  };
  add(every ? BackendChoice::fragment : options.backend);
  if (!every) return contexts;
  if (Communicator::world().all(contexts[0].device_->info().has_compute))
    add(BackendChoice::compute);
  add(BackendChoice::cpu);
  return contexts;
}

Backend& Context::backend(const Geometry& geometry) { return backend_for(geometry, choice()); }

Backend& Context::precise(const Geometry& geometry) {
  return backend_for(geometry, has_doubles() ? BackendChoice::compute : BackendChoice::cpu);
}

Backend& Context::host(const Geometry& geometry) {
  return backend_for(geometry, BackendChoice::cpu);
}

Backend& Context::backend_for(const Geometry& geometry, BackendChoice choice) {
  for (const auto& made : backends_) {
    if (made->geometry() == geometry && made->name() == wcg::name(choice)) return *made;
  }
  if (choice == BackendChoice::cpu)
    return *backends_.emplace_back(std::make_unique<cpu::Backend>(geometry));
  gpu::CanvasLimits limits;
  // The two stages then share textures, which fragment shaders can read only plain.
  if (stage_ == gl::Stage::fragment) limits.most_plain_sites = geometry.volume();
  const gl::Stage stage =
      choice == BackendChoice::compute ? gl::Stage::compute : gl::Stage::fragment;
  return *backends_.emplace_back(
      std::make_unique<gpu::Backend>(gpu::Canvas(device_, stage, geometry, limits)));
}

bool Context::has_doubles() {
  if (!has_doubles_)
    has_doubles_ = holds_on_all(ranks_, [this] { return has_usable_doubles(device_); });
  return *has_doubles_;
}

BackendChoice Context::choice() const {
  if (!device_) return BackendChoice::cpu;
  return stage_ == gl::Stage::fragment ? BackendChoice::fragment : BackendChoice::compute;
}

std::optional<double> Context::device_bytes_taken() const {
  if (!free_bytes_) return std::nullopt;
  return *free_bytes_ - gl::query_free_bytes().value_or(0);
}

std::string Context::renderer() const {
  if (device()) return device()->info().renderer;
  return fmt::format("CPU ({}, {} thread{})", wcg::name(cpu::available_codes().back()),
                     thread_count(), thread_count() == 1 ? "" : "s");
}

void Context::warn_if_software() const {
  static bool warned = false;
  if (!Communicator::world().is_first()) return;
  if (software_ranks_ == 0 || std::exchange(warned, true)) return;
  if (software_ranks_ < ranks_.size()) {
    log::warning(
        "{} of the {} ranks found no GPU and hold the rest back; run 'wilsoncg devices' on each "
        "host",
        software_ranks_, ranks_.size());
    return;
  }
  log::warning("{} is a software renderer, not a GPU; `backend cpu` is often faster", renderer());
}

}  // namespace wcg
