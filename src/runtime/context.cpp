#include "runtime/context.h"

#include <sys/utsname.h>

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

std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

}  // namespace

Context::Context(const ContextOptions& options, const Communicator& ranks)
    : ranks_(ranks), is_long_job_(options.is_long_job), slices_(options.slices) {
  if (options.backend == BackendChoice::cpu) {
    if (options.correction == CorrectionChoice::gpu)
      throw InputError("`correction gpu` contradicts `backend cpu`");
    return;
  }
  ranks.together([&] { device_ = gl::Device::open(options.device); });
  software_ranks_ = ranks.sum(device_->info().software ? 1 : 0);
  choose_stage(options);
  ranks.together([&] { device_->require_working(stage_); });
  has_half_ = ranks.all(stage_ == gl::Stage::compute || device_->info().draws_half_precision);
  has_doubles_ = options.correction == CorrectionChoice::gpu;
  if (stage_ == gl::Stage::compute && !has_doubles_) {
    const bool usable = holds_on_all(ranks, [this] { return has_usable_doubles(device_); });
    has_doubles_ = usable && options.correction == CorrectionChoice::automatic;
    emulates_doubles_ = !usable && is_hardware_gpu();
  }
  share_memory();
  if (options.shaders) device_->queue().programs().use_files(gl::shaders_from(*options.shaders));
}

void Context::choose_stage(const ContextOptions& options) {
  const gl::DeviceInfo& info = device_->info();
  if (options.backend == BackendChoice::compute ||
      (options.backend == BackendChoice::automatic &&
       holds_on_all(ranks_, [this] { return faster_stage(device_) == gl::Stage::compute; }))) {
    stage_ = gl::Stage::compute;
  }
  if (stage_ == gl::Stage::compute && !info.has_compute) {
    throw ResourceError(
        "compute shaders need OpenGL 4.3, but {} has {}; use `backend cpu`, or fragment below "
        "double precision",
        info.renderer, info.version);
  }
  if (options.correction == CorrectionChoice::gpu && !info.has_compute) {
    throw ResourceError("`correction gpu` needs OpenGL 4.3, but {} has {}; use `correction cpu`",
                        info.renderer, info.version);
  }
}

void Context::share_memory() {
  const std::string own = fmt::format("{} on {}", device_->info().identity, host_name());
  const auto sharers = std::ranges::count(Communicator::world().gather(own), own);
  if (is_hardware_gpu()) free_bytes_ = gl::query_free_bytes();
  if (!free_bytes_) return;
  log::debug("{} of GPU memory are free, for {} rank(s)", format_bytes(*free_bytes_), sharers);
  MemoryClaim::note_free_on_device(*free_bytes_ / static_cast<double>(sharers));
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
  gpu::CanvasLimits limits{.slices = slices_};
  // The two stages then share textures, which fragment shaders can read only plain.
  if (stage_ == gl::Stage::fragment) limits.most_plain_sites = geometry.volume();
  const gl::Stage stage =
      choice == BackendChoice::compute ? gl::Stage::compute : gl::Stage::fragment;
  return *backends_.emplace_back(std::make_unique<gpu::Backend>(
      gpu::Canvas(device_, stage, geometry, limits),
      gpu::BackendTraits{has_half_, !emulates_doubles_, is_long_job_}));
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
