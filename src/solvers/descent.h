#pragma once

#include <functional>
#include <optional>

#include "core/progress.h"
#include "solvers/krylov.h"
#include "solvers/solver.h"

namespace wcg {

/// What a method's convergence so far promises.
struct Forecast {
  double steps_taken;
  /// Infinite if it has lately gained nothing.
  double steps_left;
  double flops_per_step;
};

/// Steps a Krylov method, and follows its residual a few steps late so that the device never waits
/// for the host. The schedule depends on the residuals alone, which keeps results reproducible.
class Descent {
 public:
  /// The residual at which to stop after that many steps. Residuals are relative to the source.
  using Stop = std::function<double(Index steps)>;

  /// The work and the history go to `tally`. `source` is the norm of b, as `krylov` sees it.
  Descent(Krylov& krylov, double source, const Goal& goal, SolveResult& tally)
      : krylov_(krylov), source_(source), goal_(goal), tally_(tally) {}

  /// Is asked ever more rarely, and may end the descent.
  using Review = std::function<std::optional<Ending>(const Forecast&)>;
  void set_review(Review review) { review_ = std::move(review); }

  /// Notes the norm of a residual that did not come from a step, and returns it.
  double note(const Sums& norm, bool corrected);
  /// Starts the method afresh from the residual that was noted last.
  void restart(const Sums& norm);
  /// Lets the method go on from a plateau, which then counts as its lowest residual.
  void resume_from_plateau(const Sums& norm);
  /// Returns what stopped it short of `stop`, if anything.
  std::optional<Ending> descend(const Stop& stop);
  double residual() const { return latest_.residual; }

 private:
  void record(const Sums& norm, Index iteration, bool corrected);
  std::optional<Ending> find_setback() const;
  std::optional<Ending> review_if_due();
  Index burst_length(const Stop& stop, Index taken, Index unread) const;
  std::vector<Sums> queue_steps(Index count);

  Krylov& krylov_;
  double source_;
  Goal goal_;
  SolveResult& tally_;
  Progress progress_{"solving"};
  std::optional<ResidualPoint> first_;
  ResidualPoint lowest_{};
  ResidualPoint latest_{};
  Review review_;
  Index next_review_ = 8;
};

/// A Krylov method by itself, wholly in its own precision. It must outlive the solver.
class PlainSolver final : public Solver {
 public:
  explicit PlainSolver(Krylov& krylov) : krylov_(krylov) {}
  SolveResult solve(const Field& b, Field& x, const Goal& goal) override;

 private:
  Krylov& krylov_;
};

}  // namespace wcg
