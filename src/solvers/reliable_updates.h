#pragma once

#include <functional>
#include <vector>

#include "solvers/krylov.h"
#include "solvers/solver.h"

namespace wcg {

/// A system A x = b in double precision, of which a Krylov method sees the part that is hard.
class PreciseSystem {
 public:
  virtual ~PreciseSystem() = default;
  /// The part of x that the method's increments add to.
  virtual Field& unknowns(Field& x) const = 0;
  /// Works out the rest of x, and writes `scale` times the residual of that part to `residual`.
  virtual Sums true_residual(const Field& b, Field& x, double scale, Field& residual) const = 0;
};

/// Mixed precision by reliable updates (Sleijpen and van der Vorst, 1996).
///
/// Rounding parts a method's residual from the true one by about a constant of its precision times
/// the square of its steps. Once the residual has fallen to that fraction, or to a tenth if that is
/// less, its increment goes into x and the true residual takes its place. The method goes on if the
/// two agreed within a factor of 2, starts afresh if not, and gives way to the next precision level
/// once that has twice gained nothing.
///
/// The true residual is computed on the back end of b and x. Updates that cost a transfer, or would
/// come just before the target, are put off.
class ReliableSolver final : public Solver {
 public:
  struct Level {
    Method method;
    Storage storage;
    /// Called when the level is first needed.
    std::function<std::unique_ptr<Krylov>()> make;
    std::unique_ptr<Krylov> krylov{};
  };

  /// The system must outlive it.
  ReliableSolver(const PreciseSystem& system, std::vector<Level> levels);

  SolveResult solve(const Field& b, Field& x, const Goal& asked) override;
  void warm_up(Field& b, Field& x) override;

  /// What the methods see a source of that norm multiplied by, so that it suits single precision.
  static double scale_for(double source_norm);

 private:
  Krylov& krylov(std::size_t level);
  Ending iterate(Krylov& krylov, const Field& b, Field& x, const Goal& goal, SolveResult& tally);
  void absorb_increment(Krylov& krylov, Field& x, double scale);
  Sums replace_residual(Krylov& krylov, const Field& b, Field& x, double scale);
  Field& staging(Field& x);

  const PreciseSystem& system_;
  std::vector<Level> levels_;
  /// Carries vectors between the host and a method on a device.
  std::unique_ptr<Field> staging_;
};

}  // namespace wcg
