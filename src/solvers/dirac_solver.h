#pragma once

#include <map>
#include <memory>
#include <utility>

#include "solvers/correction.h"
#include "solvers/inner_system.h"
#include "solvers/solve_result.h"

namespace wcg {

/// Solves M x = b for one operator, any number of times, by even-odd preconditioning and mixed
/// precision. No solve depends on an earlier one.
class DiracSolver {
 public:
  /// Each solve takes `sources` right-hand sides at once.
  DiracSolver(SolvePlan plan, DiracData data, int sources = 1);

  /// A failure to converge is a result, not an exception. Only the even sites of `guess` matter.
  Solution solve(const QuarkField& b, const Goal& goal, const QuarkField* guess = nullptr);

  /// Recomputes the residual and the norms of `solution`, in double precision on the host.
  void check(const QuarkField& b, Solution& solution);

  const DiracData& data() const { return data_; }
  int sources() const { return sources_; }

 private:
  struct Attempt {
    InnerSystem system;
    std::map<Method, std::unique_ptr<Krylov>> methods;

    Attempt(const Placement& placement, const DiracData& data, int sources)
        : system(placement, data, sources) {}
    Krylov& krylov(Method method);
  };

  Attempt& attempt(std::size_t rung);
  void warm_up();
  void improve(Correction& correction, const QuarkField* guess, double target, const Goal& goal,
               Solution& solution);
  void descend(Correction& correction, double target, Index max_iterations, SolveResult& result);

  SolvePlan plan_;
  DiracData data_;
  int sources_;
  std::unique_ptr<Dirac> host_dirac_;
  Correction correction_;
  /// By position in plan_.inner. All but the first are built only when they are needed.
  std::map<std::size_t, Attempt> attempts_;
};

}  // namespace wcg
