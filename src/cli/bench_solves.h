#pragma once

#include "cli/report.h"
#include "solvers/solve_result.h"

namespace wcg::cli {

/// The same solve on each back end and in each precision.
class TimedSolves {
 public:
  struct Solve {
    std::string backend;
    SolveResult result;

    bool is_double() const { return result.storage.precision == Precision::double_; }
    /// Such as "compute, half".
    std::string label() const;
  };

  void add(std::string backend, SolveResult result) {
    solves_.push_back({std::move(backend), std::move(result)});
  }
  const std::vector<Solve>& all() const { return solves_; }
  bool converged() const;
  bool has_double() const { return std::ranges::any_of(solves_, &Solve::is_double); }

  /// The table, and then the verdict.
  void add_to(Report& report) const;

 private:
  /// Of those that converged and are wanted; null if there is none.
  const Solve* fastest(const std::function<bool(const Solve&)>& wanted) const;
  std::string verdict() const;

  std::vector<Solve> solves_;
};

}  // namespace wcg::cli
