#pragma once

#include <functional>
#include <vector>

#include "solvers/descent.h"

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
/// once that has twice gained nothing. On a plateau of CG the two are compared as well: if they
/// agree closely, the solve is only slow, and goes on.
///
/// The true residual is computed on the back end of b and x. Updates that cost a transfer, or would
/// come just before the target, are put off.
class ReliableSolver final : public Solver {
 public:
  struct Level {
    Method method;
    Storage storage;
    /// Called when the level is first needed. It only takes memory, which levels may share.
    std::function<std::shared_ptr<Krylov>()> make;
    std::shared_ptr<Krylov> krylov{};
    /// Called before each use, and not timed with the solve.
    std::function<void()> set_up{};
    /// Names a later level's method to hand over to, if that promises more.
    std::function<std::optional<Method>(const Forecast&, const Goal&)> better{};
    /// Whether the user asked for it, and so is told if it fails.
    bool is_promised = true;
    /// Whether a failure of the level before it passes it by.
    bool only_if_named = false;
    /// Whether it drops what earlier levels have found, unless they began from a guess.
    bool starts_afresh = false;
  };

  /// The system must outlive it.
  ReliableSolver(const PreciseSystem& system, std::vector<Level> levels);

  SolveResult solve(const Field& b, Field& x, const Goal& asked) override;
  void warm_up(Field& b, Field& x) override;

  /// What the methods see a source of that norm multiplied by, so that it suits single precision.
  static double scale_for(double source_norm);

 private:
  Krylov& krylov(std::size_t level);
  void prepare(const Level& level, Field& x, const Goal& goal, SolveResult& tally);
  std::size_t first_level(const Goal& goal) const;
  std::size_t next_level_with(Method method, std::size_t first) const;
  Ending iterate(Krylov& krylov, const Field& b, Field& x, const Goal& goal,
                 const Descent::Review& review, SolveResult& tally);
  void absorb_increment(Krylov& krylov, Field& x, double scale);
  Sums replace_residual(Krylov& krylov, const Field& b, Field& x, double scale);
  Field& staging(Field& x);

  const PreciseSystem& system_;
  std::vector<Level> levels_;
  /// Carries vectors between the host and a method on a device.
  std::unique_ptr<Field> staging_;
};

}  // namespace wcg
