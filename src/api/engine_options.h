#pragma once

#include <optional>

#include "solvers/solve_plan.h"

namespace wcg {

enum class BackendChoice { automatic, fragment, compute, cpu };
enum class LinkChoice { automatic, full, two_rows, eight_reals };
enum class CorrectionChoice { automatic, cpu, gpu };

inline Names names_of(BackendChoice /*tag*/) { return {"auto", "fragment", "compute", "cpu"}; }
inline Names names_of(LinkChoice /*tag*/) { return {"auto", "18", "12", "8"}; }
inline Names names_of(CorrectionChoice /*tag*/) { return {"auto", "cpu", "gpu"}; }

/// Where and how the user wants solves to run.
struct EngineOptions {
  BackendChoice backend = BackendChoice::automatic;
  std::optional<int> device;
  /// Of the inner solver: by default single on a device, and always double on the host.
  std::optional<Precision> precision;
  LinkChoice links = LinkChoice::automatic;
  CorrectionChoice correction = CorrectionChoice::automatic;
  Method method = Method::cg;
  /// As in a SolvePlan.
  std::optional<int> deflate;

  /// These options for one of several back ends that run side by side.
  EngineOptions on(BackendChoice other) const {
    EngineOptions options = *this;
    options.backend = other;
    if (other == BackendChoice::cpu) options.correction = CorrectionChoice::cpu;
    return options;
  }
};

}  // namespace wcg
