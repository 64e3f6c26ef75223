#pragma once

#include <functional>
#include <vector>

#include "solvers/reliable_updates.h"

namespace wcg {

/// Runs one Krylov method after another under reliable updates, until one converges. Each goes on
/// from where the last one left the solution.
class ReliableSolver final : public Solver {
 public:
  struct Level {
    Method method;
    Storage storage;
    /// Called before each use, so that it need take memory only then.
    std::function<Krylov&()> krylov;
    /// Called before each use, and not timed with the solve.
    std::function<void()> set_up{};
    /// Names a later level's method to hand over to, if that promises more.
    std::function<std::optional<Method>(const Forecast&, const Goal&)> better{};
    /// Whether the user asked for it, and so is told if it fails.
    bool is_promised = true;
    /// Whether only `better` leads to it, and a failure of the level before does not.
    bool only_if_named = false;
    /// Whether it starts from zero and not from the solution so far. A guess is always kept.
    bool starts_afresh = false;
    /// Whether a warm-up has put off compiling its shaders until its first use.
    bool awaits_rehearsal = false;
  };

  /// The system must outlive it.
  ReliableSolver(const PreciseSystem& system, std::vector<Level> levels);

  SolveResult solve(const Field& b, Field& x, const Goal& asked) override;
  void warm_up(Field& b, Field& x) override;

 private:
  void prepare(Level& level, Field& x, const Goal& goal, SolveResult& tally);
  std::size_t first_level(const Goal& goal) const;
  std::size_t next_level_with(Method method, std::size_t first) const;

  ReliableUpdates updates_;
  std::vector<Level> levels_;
};

}  // namespace wcg
