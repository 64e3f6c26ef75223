#pragma once

#include "fermion/fermion_operator.h"
#include "solvers/multigrid/hierarchy.h"
#include "solvers/solve_result.h"

namespace wcg {

/// The multigrid hierarchy of one gauge field, for every source, kappa and twisted mass. It is set
/// up when an operator first asks, and again once the links have changed.
class SharedMultigrid {
 public:
  explicit SharedMultigrid(multigrid::Shape shape) : shape_(std::move(shape)) {}

  /// Names the quarks that are to come, in their order. The set-up is then for the lightest, whose
  /// vectors serve the others too, while theirs would not serve it.
  void expect(std::vector<Action> quarks) { expected_ = std::move(quarks); }
  /// How many of those come after this one and are lighter.
  Index lighter_after(const Action& quark) const;

  /// Takes its memory, unless it has. Throws a ResourceError if there is too little.
  const multigrid::Hierarchy& reserve(const FermionOperator& dirac);
  void release() { hierarchy_.reset(); }

  bool is_set_up(const FermionOperator& dirac) const {
    return version_ == dirac.links().field().version();
  }
  /// Returns what leads from the hierarchy's operator to this one.
  multigrid::MassChange set_up(const FermionOperator& dirac);
  MultigridSummary summary() const { return {shape_.blocks(), shape_.vectors, seconds_}; }

 private:
  multigrid::Shape shape_;
  std::optional<multigrid::Hierarchy> hierarchy_;
  std::vector<Action> expected_;
  Action action_;
  Index version_ = -1;
  double seconds_ = 0;
};

}  // namespace wcg
