#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lattice/backend.h"

namespace wcg {

enum class Method { cg, bicgstab };

inline Names names_of(Method /*tag*/) { return {"cg", "bicgstab"}; }

/// A solver's sums must outlive the dot products with this many modes; see Sums::lifetime.
inline constexpr int most_modes = 200;

/// Where an operator runs, and in what form.
struct Placement {
  Backend* backend;
  Storage storage{};
};

/// For a warning: how the next inner solver differs from the one that failed.
inline std::string describe_step_up(const Storage& from, const Storage& to) {
  if (from.precision == to.precision) return "trying again with the links exactly as given";
  return "raising it to " + std::string(name(to.precision));
}

/// Who does which part of a solve. The back ends must outlive whatever is built from the plan.
struct SolvePlan {
  /// Makes the last check, in double precision on HostFields.
  Backend* host;
  /// Computes the corrections in double precision: the host, or the inner solvers' device.
  Placement precise;
  /// The inner solver, then the ever more precise ones that take over when it stalls.
  std::vector<Placement> inner;
  Method method = Method::cg;
  /// Run each kernel once beforehand, so that no solve is timed with their compilation.
  bool warm_up = false;
  /// Low modes to treat exactly: of CG's matrix, or of the overlap kernel, which has a default.
  std::optional<int> deflate{};
  /// `precise` is on the inner solvers' back end, and has room for the HeadStart of several masses.
  bool allows_head_start = false;

  /// The first of `inner` that is not in half precision.
  std::size_t first_full_rung() const {
    return inner.front().storage.precision == Precision::half ? 1 : 0;
  }
};

struct Goal {
  /// The bound on |b - M x| / |b|, for each source.
  double tolerance = 1e-10;
  /// Of all inner solvers together, for each source.
  Index max_iterations = 100'000;
  /// For timing: solve this many times after a warm-up, back to back, and report the median.
  int repeats = 0;
};

}  // namespace wcg
