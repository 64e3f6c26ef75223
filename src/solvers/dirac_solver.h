#pragma once

#include <map>
#include <memory>
#include <utility>

#include "solvers/correction.h"
#include "solvers/eigen/modes.h"
#include "solvers/inner_system.h"
#include "solvers/quark_solver.h"

namespace wcg {

/// Solves M x = b by even-odd preconditioning and mixed precision.
class DiracSolver final : public QuarkSolver {
 public:
  /// Each solve takes `sources` right-hand sides at once.
  DiracSolver(SolvePlan plan, DiracData data, int sources = 1);

  /// Only the even sites of `guess` matter.
  Solution solve(const QuarkField& b, const Goal& goal, const QuarkField* guess = nullptr) override;
  void check(const QuarkField& b, Solution& solution) override;
  std::unique_ptr<QuarkSolver> for_mass(const DiracData& data) const override {
    return std::make_unique<DiracSolver>(plan_, data, sources_);
  }

  const DiracData& data() const override { return data_; }
  int sources() const override { return sources_; }

 private:
  struct Attempt {
    InnerSystem system;
    std::map<Method, std::unique_ptr<Krylov>> methods;
    /// Those that CG deflates, if any.
    const Modes* modes = nullptr;

    Attempt(const Placement& placement, const DiracData& data, int sources)
        : system(placement, data, sources) {}
    Krylov& krylov(Method method);
  };

  Attempt& attempt(std::size_t rung);
  void find_modes();
  void warm_up();
  void improve(Correction& correction, const QuarkField* guess, double target, const Goal& goal,
               SolveResult& result, QuarkField& x);
  /// Solves for what is left of the residual, until its norm is at most `residual`.
  void correct_on_host(const QuarkField& b, double residual, const Goal& goal, Solution& solution);
  void descend(Correction& correction, double target, Index max_iterations, SolveResult& result);

  SolvePlan plan_;
  DiracData data_;
  int sources_;
  std::unique_ptr<Dirac> host_dirac_;
  Correction correction_;
  Modes modes_;
  std::optional<ExactModes> modes_summary_;
  /// By position in plan_.inner. All but the first are built only when they are needed.
  std::map<std::size_t, Attempt> attempts_;
};

}  // namespace wcg
