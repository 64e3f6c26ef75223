#pragma once

#include <memory>

#include "api/processor.h"

namespace wcg {

/// What an Engine will be asked to hold.
struct Workload {
  Action action;
  /// Right-hand sides of each operator.
  int sources = 1;
  /// Operators whose solutions are kept together.
  int masses = 1;
  /// Sources solved at once share their coefficients, so they must be of like size.
  bool like_sources = true;
  /// Those of a spectrum.
  int eigenvectors = 0;
};

/// Turns the user's options into back ends for one lattice, and plans solves on them.
class Engine {
 public:
  /// Throws an InputError for options that contradict each other, and a ResourceError if there is
  /// no device or the workload would not fit, before any large allocation.
  Engine(const EngineOptions& options, const Geometry& geometry, const Workload& workload);

  const Processor& processor() const { return processor_; }
  /// Where the inner solver runs.
  Backend& backend() const { return device_backend_ ? *device_backend_ : *host_; }
  Backend& host() const { return *host_; }
  bool corrects_on_device() const { return corrector_ != nullptr; }
  /// How many of the workload's sources to solve at once; it divides their number.
  int sources_at_once() const { return sources_at_once_; }

  /// The GPU memory that has been taken since construction, where the driver tells.
  std::optional<double> device_bytes_taken() const;

  /// Throws an InputError if these links cannot be stored as the options ask.
  SolvePlan plan(const DiracData& data) const;
  SolvePlan plan(const DiracData& data, Precision precision, Method method) const;

 private:
  Precision inner_precision() const;
  int link_reals(const DiracData& data, Precision precision) const;
  double device_bytes(const Workload& workload, int sources) const;
  bool head_start_fits(const Workload& workload) const;
  void choose_batch_that_fits(const Workload& workload);

  EngineOptions options_;
  Geometry geometry_;
  Processor processor_;
  std::unique_ptr<Backend> host_;
  std::shared_ptr<Backend> device_backend_;
  /// The compute stage, if it makes the corrections.
  std::shared_ptr<Backend> corrector_;
  int sources_at_once_ = 1;
  /// A solver on the host is faster with one in single precision, and gives the same bits without.
  bool has_room_for_link_copy_ = false;
  bool has_room_for_head_start_ = false;
  std::optional<double> free_device_bytes_;
};

}  // namespace wcg
