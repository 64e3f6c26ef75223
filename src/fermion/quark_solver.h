#pragma once

#include <future>
#include <memory>

#include "fermion/solve_plan.h"

namespace wcg {

class OverlapKernel;

struct Solution {
  QuarkField x;
  /// b - M x
  QuarkField residual;
  SolveResult result;
};

/// Solves M x = b for vectors on the host, any number of times, with the Solver that suits the
/// action. It believes only the host's own check of each solution. The vectors are the operator's
/// own; solve_propagator() takes the user's.
class QuarkSolver {
 public:
  /// For that many sources of like size, of which each solve takes as many as pay and fit.
  explicit QuarkSolver(const SolvePlan& plan, int like_sources = 1)
      : QuarkSolver(plan, like_sources, nullptr) {}

  /// One for an action that differs only in mass. This one's vectors make room for it, and it keeps
  /// all that does not depend on the mass.
  QuarkSolver for_mass(const Action& action) &&;

  /// A failure to converge is a result, not an exception.
  Solution solve(const QuarkField& b, const Goal& goal, const QuarkField* guess = nullptr);

  /// For vectors on the device of the plan's corrections, which has the last word on the residual.
  SolveResult solve_resident(const Field& b, Field& x, const Goal& goal);

  /// The three steps of solve(). The first leaves the residual unknown, and also runs `meanwhile`:
  /// while the device solves, if that can be.
  Solution attempt(const QuarkField& b, const Goal& goal, const QuarkField* guess = nullptr,
                   const std::function<void()>& meanwhile = {});
  /// Recomputes the residual and the norms of `solution`, in double precision on the host.
  void check(const QuarkField& b, Solution& solution);
  /// Mends what the check found, if it can, and settles how the solve ended.
  void conclude(const QuarkField& b, const Goal& goal, Solution& solution);
  /// Whether one thread may check while another solves: they then share nothing.
  bool can_check_meanwhile() const {
    return !kernel_ && !b_->is_on_host() && !plan_.geometry().is_split();
  }

  const SolvePlan& plan() const { return plan_; }
  /// Null unless the action is overlap.
  OverlapKernel* kernel() const { return kernel_.get(); }
  /// In each solve. It divides the number that was given.
  int sources() const { return sources_; }
  /// What an operator that is not local spreads over all sites as rounding, relative to |x|.
  double residual_floor() const { return kernel_ ? 1e-13 : 0; }

 private:
  QuarkSolver(const SolvePlan& plan, int like_sources, std::shared_ptr<OverlapKernel> kernel);
  void allocate();
  std::future<void> start(const std::function<void()>& host_work);
  std::unique_ptr<Field> make_vector(Backend& backend) const;
  void correct_on_host(const QuarkField& b, const Goal& goal, Solution& solution);

  SolvePlan plan_;
  /// Of an overlap action.
  std::shared_ptr<OverlapKernel> kernel_;
  int sources_ = 1;
  bool has_attempted_ = false;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Field> b_;
  std::unique_ptr<Field> x_;
};

}  // namespace wcg
