#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "lattice/field_type.h"

namespace wcg {

enum class Method { cg, bicgstab, multigrid };
inline Names names_of(Method /*tag*/) { return {"cg", "bicgstab", "multigrid"}; }

/// A solve never ends as `outpaced`: one method does, when it makes way for a better one.
enum class Ending { converged, iteration_limit, stalled, diverged, not_finite, outpaced };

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

struct MultigridSummary {
  /// The largest aggregate of each lattice but the coarsest.
  std::vector<Extents> blocks;
  int vectors = 0;
  /// Of the set-up, which all sources and masses share.
  double seconds = 0;
};

struct SolveResult {
  /// `converged` only if the host found the true residual within the tolerance.
  Ending ending = Ending::converged;
  /// Those that the solve ended with.
  Method method = Method::cg;
  Storage storage{};
  Index iterations = 0;
  /// Of a ReliableSolver, in the order of Method.
  std::array<Index, 3> iterations_by_method{};
  Index corrections = 0;
  /// |b - M x| / |b| of the full system in double precision; the largest, of several sources.
  double true_residual = 0;
  double source_norm2 = 0;
  double solution_norm2 = 0;
  /// Of the inner iterations.
  double flops = 0;
  /// From the source being on the device to the solution being there, without any set-up.
  double solve_seconds = 0;
  /// Of a set-up that had to wait until the solve needed it.
  double setup_seconds = 0;
  double verify_seconds = 0;
  std::vector<ResidualPoint> history;
  std::optional<ExactModes> modes{};
  std::optional<MultigridSummary> multigrid{};
  /// For overlap quarks, those of multi-shift CG within all the sign functions.
  Index kernel_iterations = 0;
  /// What in the operator kept it from converging, where that is known.
  std::string cause{};

  bool converged() const { return ending == Ending::converged; }
  /// A solve that took no step, as for a source of zero, says nothing about methods.
  std::optional<Method> method_or(std::optional<Method> earlier) const {
    return iterations > 0 ? method : earlier;
  }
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
