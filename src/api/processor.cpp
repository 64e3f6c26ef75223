#include "api/processor.h"

#include <utility>

#include "core/log.h"
#include "cpu/kernels.h"
#include "gpu/stage_choice.h"

namespace wcg {
namespace {

/// Whether a timing of the device comes out as yes on every rank. One rank of each host goes ahead
/// and caches its answer, since ranks that share a GPU would spoil each other's timings.
bool holds_on_all(const Communicator& ranks, const std::function<bool()>& timing) {
  const bool goes_ahead = ranks.rank_on_host() == 0;
  return ranks.all(!goes_ahead || timing()) && ranks.all(goes_ahead || timing());
}

}  // namespace

Processor::Processor(BackendChoice choice, std::optional<int> device_index,
                     const Communicator& ranks)
    : ranks_(ranks) {
  if (choice == BackendChoice::cpu) return;
  ranks.together([&] { executor_.device = gl::Device::open(device_index); });
  software_ranks_ = ranks.sum(device()->info().software ? 1 : 0);
  if (choice == BackendChoice::automatic &&
      holds_on_all(ranks, [this] { return gpu::faster_stage(device()) == gl::Stage::compute; })) {
    executor_.stage = gl::Stage::compute;
  }
  if (choice == BackendChoice::compute) executor_.stage = gl::Stage::compute;
  if (stage() == gl::Stage::compute && !device()->info().has_compute) {
    throw ResourceError(
        "compute shaders need OpenGL 4.3, but {} has {}; use --backend cpu, or fragment below "
        "double precision",
        device()->info().renderer, device()->info().version);
  }
}

std::vector<Processor> Processor::all(BackendChoice choice, std::optional<int> device_index) {
  if (choice != BackendChoice::automatic) return {Processor(choice, device_index)};
  std::vector<Processor> processors{Processor(BackendChoice::fragment, device_index)};
  if (Communicator::world().all(processors[0].device()->info().has_compute)) {
    processors.emplace_back(BackendChoice::compute, device_index);
  }
  processors.emplace_back(BackendChoice::cpu, device_index);
  return processors;
}

BackendChoice Processor::choice() const {
  if (!device()) return BackendChoice::cpu;
  return stage() == gl::Stage::fragment ? BackendChoice::fragment : BackendChoice::compute;
}

bool Processor::has_doubles(CorrectionChoice correction) const {
  if (correction != CorrectionChoice::gpu) {
    return correction == CorrectionChoice::automatic && stage() == gl::Stage::compute &&
           holds_on_all(ranks_, [this] { return gpu::has_usable_doubles(device()); });
  }
  if (!device()) throw InputError("--correction gpu contradicts --backend cpu");
  if (!device()->info().has_compute) {
    throw ResourceError("--correction gpu needs OpenGL 4.3, but {} has {}; use --correction cpu",
                        device()->info().renderer, device()->info().version);
  }
  return true;
}

std::string Processor::renderer() const {
  if (device()) return device()->info().renderer;
  return fmt::format("CPU ({}, {} thread{})", wcg::name(cpu::available_kernels().back()),
                     thread_count(), thread_count() == 1 ? "" : "s");
}

void Processor::warn_if_software() const {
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
  log::warning("{} is a software renderer, not a GPU; --backend cpu is often faster", renderer());
}

}  // namespace wcg
