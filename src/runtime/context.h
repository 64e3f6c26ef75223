#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/communicator.h"
#include "gl/device.h"
#include "lattice/backend.h"

namespace wcg {

enum class BackendChoice { automatic, fragment, compute, cpu };
enum class CorrectionChoice { automatic, cpu, gpu };
inline Names names_of(BackendChoice /*tag*/) { return {"auto", "fragment", "compute", "cpu"}; }
inline Names names_of(CorrectionChoice /*tag*/) { return {"auto", "cpu", "gpu"}; }

struct ContextOptions {
  BackendChoice backend = BackendChoice::automatic;
  std::optional<int> device{};
  /// Where the work in double precision goes.
  CorrectionChoice correction = CorrectionChoice::automatic;
  /// Whether the job is known to be long enough to repay tuning.
  bool is_long_job = false;
  /// A folder whose files take the place of the built-in shaders.
  std::optional<std::string> shaders{};
  /// The longest fifth dimension that textures must have room for.
  int slices = 1;
};

/// Answers where things run: in a shader stage on an open device, or on the host. It must outlive
/// the fields of its back ends.
class Context {
 public:
  /// Throws a ResourceError if there is no such device or stage, or if its shaders do not run. All
  /// `ranks` take the same stage. Every rank of the program makes one, to share out the GPUs'
  /// memory.
  explicit Context(const ContextOptions& options,
                   const Communicator& ranks = Communicator::world());
  /// The one chosen, or for `automatic` each one that works here, the host last.
  static std::vector<Context> each(ContextOptions options);

  /// For the bulk of the work, for what needs double precision, and for what must not rest on a
  /// shader. Some or all may be the same.
  Backend& backend(const Geometry& geometry);
  Backend& precise(const Geometry& geometry);
  Backend& host(const Geometry& geometry);
  /// For first digits, in single precision: the device's, if there is one.
  Backend* rough(const Geometry& geometry) { return device_ ? &backend(geometry) : nullptr; }

  /// Null for the host.
  const std::shared_ptr<gl::Device>& device() const { return device_; }
  gl::Stage stage() const { return stage_; }
  /// On every rank, so that all of them take the same path.
  bool is_hardware_gpu() const { return device_ && software_ranks_ == 0; }
  /// Whether precise() is on the device.
  bool has_doubles() const { return has_doubles_; }
  /// Whether the compute stage goes without them because they would be far too slow.
  bool emulates_doubles() const { return emulates_doubles_; }
  BackendChoice choice() const;
  /// "fragment", "compute" or "cpu".
  std::string name() const { return wcg::name(choice()); }
  std::string renderer() const;
  /// The GPU memory that has been taken since construction, where the driver tells.
  std::optional<double> device_bytes_taken() const;
  /// Logs, once, that a software renderer is slow and what to use instead.
  void warn_if_software() const;

 private:
  void choose_stage(const ContextOptions& options);
  void share_memory();
  Backend& backend_for(const Geometry& geometry, BackendChoice choice);

  std::shared_ptr<gl::Device> device_;
  gl::Stage stage_ = gl::Stage::fragment;
  Communicator ranks_;
  int software_ranks_ = 0;
  bool has_half_ = true;
  bool has_doubles_ = false;
  bool emulates_doubles_ = false;
  bool is_long_job_;
  int slices_;
  std::optional<double> free_bytes_;
  std::vector<std::unique_ptr<Backend>> backends_;
};

}  // namespace wcg
