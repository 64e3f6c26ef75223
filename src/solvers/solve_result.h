#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lattice/field_type.h"

namespace wcg {

enum class Method { cg, bicgstab };
inline Names names_of(Method /*tag*/) { return {"cg", "bicgstab"}; }

enum class Ending { converged, iteration_limit, stalled, diverged, not_finite };

struct ResidualPoint {
  Index iteration;
  /// Relative to the source.
  double residual;
  /// Computed in double precision, and not by the recurrence.
  bool corrected;
};

/// The low modes that a solver treats exactly: of CG's matrix, or for overlap quarks of |H_W|.
struct ExactModes {
  int count = 0;
  double lowest = 0;
  /// The eigenvalues that are left to iteration lie between these.
  double cut = 0;
  double upper = 0;
  /// To find them.
  double seconds = 0;
};

struct SolveResult {
  /// `converged` only if the host found the true residual within the tolerance.
  Ending ending = Ending::converged;
  /// Those that the solve ended with.
  Method method = Method::cg;
  Storage storage{};
  Index iterations = 0;
  Index corrections = 0;
  /// |b - M x| / |b| of the full system in double precision; the largest, of several sources.
  double true_residual = 0;
  double source_norm2 = 0;
  double solution_norm2 = 0;
  /// Of the inner iterations.
  double flops = 0;
  /// From the source being on the device to the solution being there.
  double solve_seconds = 0;
  double verify_seconds = 0;
  std::vector<ResidualPoint> history;
  std::optional<ExactModes> modes{};
  /// For overlap quarks, those of multi-shift CG within all the sign functions.
  Index kernel_iterations = 0;
  /// What in the operator kept it from converging, where that is known.
  std::string cause{};

  bool converged() const { return ending == Ending::converged; }
  double gflops() const { return solve_seconds > 0 ? flops / solve_seconds / 1e9 : 0; }
  /// Why it did not converge, and what to do about that.
  std::string failure() const;
  /// Adds the iterations, corrections, flops and times of another solve.
  void add_work(const SolveResult& other);
  /// Also takes in its norms, and its ending and residual if they are worse.
  void merge(const SolveResult& other);
};

/// For a warning: how the next precision level differs from the one that failed.
std::string describe_step_up(const Storage& from, const Storage& to);

}  // namespace wcg
