#include "api/engine.h"

#include "core/log.h"
#include "core/memory.h"
#include "cpu/backend.h"
#include "cpu/prepare.h"
#include "gpu/backend.h"
#include "gpu/memory_needs.h"
#include "solvers/eigen/lanczos.h"
#include "solvers/overlap/overlap_kernel.h"

namespace wcg {
namespace {

// Links from single-precision files are this close to SU(3), and an inner solver may compress them.
constexpr double inner_su3_defect = 1e-5;
// Corrections must see the links as they were read, to within rounding.
constexpr double exact_su3_defect = 2e-15;

std::string describe_solve(const Geometry& geometry) {
  return fmt::format("solving on a {} lattice", to_string(geometry.lattice()));
}

Storage storage_for(const DiracData& data, Precision precision, int link_reals) {
  const bool as_read = link_reals == 18 && !data.action.traits().smeared;
  return {precision, link_reals,
          precision == Precision::double_ && as_read && data.has_single_links};
}

/// The work that a device takes from the host.
struct DeviceShare {
  bool solves;
  bool corrects;
  int sources_at_once = 1;
};

// Lanczos, the modes that it leaves, and the shifts of a sign function, all in one precision.
double mode_bytes(const EngineOptions& options, const Geometry& geometry, const Workload& workload,
                  Precision precision) {
  const bool overlap = workload.action.is_overlap();
  const int exact = options.deflate.value_or(overlap ? default_kernel_modes(geometry) : 0);
  const int modes = std::max(exact, workload.eigenvectors);
  if (modes == 0 && !overlap) return 0;
  const int halves = overlap || workload.eigenvectors > 0 ? 2 : 1;
  const int sign_vectors = overlap ? exact + (precision == Precision::double_ ? 70 : 45) : 0;
  return (lanczos_vectors(modes) + sign_vectors) *
         gpu::field_bytes(geometry, {workload.action.spins(), halves, precision});
}

bool uses_multi_shift(const Workload& workload) {
  return workload.masses > 1 && workload.action.is_staggered();
}

// It takes one source at a time, in two parts: its own vectors, and two more for each mass.
double multi_shift_bytes(const Geometry& geometry, const Workload& workload, Precision precision) {
  return (12 + 2 * workload.masses) * gpu::field_bytes(geometry, {1, 2, precision});
}

double host_bytes(const EngineOptions& options, const Geometry& geometry, const Workload& workload,
                  const DeviceShare& device) {
  const auto vector = static_cast<double>(geometry.volume() * workload.action.spins() * colours *
                                          static_cast<Index>(sizeof(Complex)));
  // Sources and solutions; then the residual and copies of a batch, and what the host solves with.
  const double kept = workload.sources * (1.0 + workload.masses) + workload.masses;
  const double batch_copies = workload.sources > 1 ? 3 : 0;
  const double working = (device.corrects ? 0 : 2.5) + (device.solves ? 0 : 3.5);
  // Where a device searches for the modes, the host keeps a part of that for its checks.
  const double modes =
      mode_bytes(options, geometry, workload, Precision::double_) * (device.solves ? 0.5 : 1);
  return cpu::prepared_bytes(geometry, workload.action) + modes +
         vector * (kept + device.sources_at_once * (batch_copies + working));
}

/// Settles what `auto` leaves open where another option decides it.
EngineOptions reconciled(EngineOptions options, const Geometry& geometry,
                         const Workload& workload) {
  const Action& action = workload.action;
  const bool wants_doubles = options.precision == Precision::double_;
  const bool compressed =
      options.links == LinkChoice::two_rows || options.links == LinkChoice::eight_reals;
  if (options.method == Method::bicgstab && action.is_staggered()) {
    throw InputError("bicgstab is for Wilson types; staggered ones are positive, where cg is best");
  }
  if (options.method == Method::bicgstab && (action.is_overlap() || options.deflate > 0)) {
    throw InputError("{} works with cg only; leave out --solver bicgstab",
                     action.is_overlap() ? "--action overlap" : "--deflate");
  }
  if (options.precision == Precision::half && action.is_overlap()) {
    log::info("half precision is too rough for the sign function; using single");
    options.precision = Precision::single;
  }
  if (compressed && action.traits().smeared) {
    throw InputError("smeared links are not in SU(3), so {} needs --links 18", name(action.kind));
  }
  if (options.backend == BackendChoice::fragment && wants_doubles) {
    throw InputError("fragment shaders have no double precision; use --backend compute or cpu");
  }
  if (options.backend == BackendChoice::cpu) {
    if (compressed || (options.precision && !wants_doubles)) {
      log::info("the cpu back end always uses double precision and links of 18 reals");
    }
  }
  // Before a device is opened, so that a hopeless size fails at once and for the plainest reason.
  const bool on_device = options.backend != BackendChoice::cpu;
  const DeviceShare most{on_device, on_device && options.correction != CorrectionChoice::cpu};
  require_host_bytes(host_bytes(options, geometry, workload, most), describe_solve(geometry));
  if (options.backend == BackendChoice::automatic && wants_doubles) {
    options.backend = BackendChoice::compute;
  }
  return options;
}

}  // namespace

Engine::Engine(const EngineOptions& options, const Geometry& geometry, const Workload& workload)
    : options_(reconciled(options, geometry, workload)),
      geometry_(geometry),
      processor_(options_.backend, options_.device, geometry.ranks()),
      host_(std::make_unique<cpu::Backend>(geometry)) {
  const bool corrects_on_device = processor_.has_doubles(options.correction);
  if (processor_.device()) {
    const auto make = [&](const gpu::Executor& executor) {
      return std::make_shared<gpu::Backend>(gpu::Canvas(executor, geometry));
    };
    device_backend_ = make(processor_.executor());
    const bool compute = processor_.stage() == gl::Stage::compute;
    if (corrects_on_device) {
      corrector_ = compute ? device_backend_ : make(processor_.executor().for_doubles());
    }
  }
  choose_batch_that_fits(workload);
  has_room_for_head_start_ = head_start_fits(workload);
  if (!device_backend_) {
    const auto copy = static_cast<double>(dimensions * sizeof(SingleLink) * geometry.volume());
    has_room_for_link_copy_ = geometry.ranks().all(
        host_bytes(options_, geometry, workload, {false, false}) + copy <= available_host_bytes());
  }
}

std::optional<double> Engine::device_bytes_taken() const {
  if (!free_device_bytes_) return std::nullopt;
  return *free_device_bytes_ - gl::query_free_bytes().value_or(0);
}

SolvePlan Engine::plan(const DiracData& data) const {
  return plan(data, inner_precision(), options_.method);
}

SolvePlan Engine::plan(const DiracData& data, Precision precision, Method method) const {
  SolvePlan plan{.host = host_.get(),
                 .precise = {host_.get()},
                 .method = method,
                 .warm_up = processor_.is_hardware_gpu(),
                 .deflate = options_.deflate};
  if (corrector_) {
    const bool exact = !data.action.traits().smeared && data.su3_defect <= exact_su3_defect;
    plan.precise = {corrector_.get(), storage_for(data, Precision::double_, exact ? 12 : 18)};
  }
  if (!device_backend_) {
    // Overlap quarks would need a sign function, with all its vectors, for each form of the links.
    const bool copies = has_room_for_link_copy_ && !data.action.is_overlap();
    plan.inner = {{host_.get(), copies ? storage_for(data, Precision::double_, 18) : Storage{}}};
    return plan;
  }
  const auto add_rung = [&](Precision rung) {
    plan.inner.push_back({device_backend_.get(), storage_for(data, rung, link_reals(data, rung))});
  };
  add_rung(precision);
  plan.allows_head_start = has_room_for_head_start_ && precision != Precision::double_;
  if (precision == Precision::half) add_rung(Precision::single);
  if (plan.inner.back().storage != plan.precise.storage) plan.inner.push_back(plan.precise);
  return plan;
}

Precision Engine::inner_precision() const {
  return processor_.device() ? options_.precision.value_or(Precision::single) : Precision::double_;
}

int Engine::link_reals(const DiracData& data, Precision precision) const {
  if (options_.links == LinkChoice::full || data.action.traits().smeared) return 18;
  if (options_.links == LinkChoice::automatic) {
    const double tolerated = precision == Precision::double_ ? exact_su3_defect : inner_su3_defect;
    return data.su3_defect <= tolerated ? 12 : 18;
  }
  if (!(data.su3_defect <= inner_su3_defect)) {
    throw InputError(
        "--links {} holds only SU(3) matrices, but these links differ from SU(3) by {:.1e}, as "
        "those of an open boundary do; use --links 18",
        name(options_.links), data.su3_defect);
  }
  return options_.links == LinkChoice::eight_reals && backend().supports({precision, 8}) ? 8 : 12;
}

double Engine::device_bytes(const Workload& workload, int sources) const {
  const Action& action = workload.action;
  const Precision precision = inner_precision();
  const auto fields = [&](double count, Precision stored) {
    return count * gpu::field_bytes(geometry_, {action.spins(), sources, stored});
  };
  const bool full_links = options_.links == LinkChoice::full || action.traits().smeared;
  const int spares = processor_.stage() == gl::Stage::fragment ? 1 : 0;
  constexpr int krylov_vectors = 6;
  double bytes = gpu::operator_bytes(geometry_, action, {precision, full_links ? 18 : 12}) +
                 fields(krylov_vectors + spares, precision) +
                 fields(1 + spares, std::max(precision, Precision::single));
  if (corrector_) {
    bytes += gpu::operator_bytes(geometry_, action, {}) + fields(4, Precision::double_);
  }
  const bool double_modes = corrector_ && (action.is_overlap() || workload.eigenvectors > 0);
  bytes += mode_bytes(options_, geometry_, workload,
                      double_modes ? Precision::double_ : std::max(precision, Precision::single));
  if (uses_multi_shift(workload)) {
    bytes += multi_shift_bytes(geometry_, workload, std::max(precision, Precision::single)) +
             fields(corrector_ ? 2 * 4 : 0, Precision::double_);
  }
  return bytes + gpu::building_bytes(geometry_, action, precision);
}

bool Engine::head_start_fits(const Workload& workload) const {
  if (!uses_multi_shift(workload) || !corrector_ || corrector_ != device_backend_) return false;
  const double bytes = device_bytes(workload, sources_at_once_) +
                       multi_shift_bytes(geometry_, workload, Precision::double_);
  // A device whose driver does not tell its free memory is taken to share the host's.
  const double left_by_host = available_host_bytes() - host_bytes(options_, geometry_, workload,
                                                                  {true, true, sources_at_once_});
  return geometry_.ranks().all(bytes <= free_device_bytes_.value_or(left_by_host));
}

void Engine::choose_batch_that_fits(const Workload& workload) {
  const Communicator& ranks = geometry_.ranks();
  const auto require_host_and = [&](double more_bytes) {
    const DeviceShare share{device_backend_ != nullptr, corrects_on_device(), sources_at_once_};
    require_host_bytes(host_bytes(options_, geometry_, workload, share) + more_bytes,
                       describe_solve(geometry_));
  };
  if (!processor_.is_hardware_gpu()) {
    // A software renderer keeps its textures in host memory.
    require_host_and(device_backend_ ? device_bytes(workload, 1) : 0);
    return;
  }
  free_device_bytes_ = gl::query_free_bytes();
  const std::optional<double>& available = free_device_bytes_;
  const auto fits = [&](int sources) {
    return !available || device_bytes(workload, sources) <= *available;
  };
  // Only compute shaders can share a link between sources.
  if (processor_.stage() == gl::Stage::compute && workload.like_sources &&
      !workload.action.is_overlap() && options_.deflate.value_or(0) == 0) {
    for (const int sources : {2, 3, 4}) {
      if (workload.sources % sources == 0 && ranks.all(fits(sources))) sources_at_once_ = sources;
    }
  }
  if (!fits(1)) {
    throw ResourceError(
        "{} needs {} of GPU memory, but only {} are free; try --precision half, --correction cpu, "
        "a smaller lattice, or more GPUs with mpirun",
        describe_solve(geometry_), format_bytes(device_bytes(workload, 1)),
        format_bytes(*available));
  }
  require_host_and(0);
}

}  // namespace wcg
