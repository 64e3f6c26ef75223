#pragma once

#include <memory>

#include "solvers/solve_result.h"

namespace wcg {

/// Solves M x = b for one operator, any number of times. No solve depends on an earlier one.
class QuarkSolver {
 public:
  virtual ~QuarkSolver() = default;

  /// The one that suits the action. Each solve takes `sources` right-hand sides at once, or 1 where
  /// low modes are treated exactly.
  static std::unique_ptr<QuarkSolver> make(const SolvePlan& plan, const DiracData& data,
                                           int sources = 1);
  /// One for an operator that differs only in mass, which shares what it can with this one.
  virtual std::unique_ptr<QuarkSolver> for_mass(const DiracData& data) const = 0;

  /// A failure to converge is a result, not an exception.
  virtual Solution solve(const QuarkField& b, const Goal& goal,
                         const QuarkField* guess = nullptr) = 0;
  /// Recomputes the residual and the norms of `solution`, in double precision on the host.
  virtual void check(const QuarkField& b, Solution& solution) = 0;

  virtual const DiracData& data() const = 0;
  virtual int sources() const = 0;
  /// What an operator that is not local spreads over all sites as rounding, relative to |x|.
  virtual double residual_floor() const { return 0; }

 protected:
  /// x = 0, for a source whose shape it checks.
  Solution zero_solution(const QuarkField& b) const;
  /// Notes the source's norm. Returns false if that settles the result, being zero or not finite.
  static bool admit_source(double norm, SolveResult& result);
};

}  // namespace wcg
