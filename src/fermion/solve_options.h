#pragma once

#include <optional>

#include "runtime/context.h"
#include "solvers/multigrid/shape.h"
#include "solvers/solve_result.h"

namespace wcg {

enum class LinkChoice { automatic, full, two_rows, eight_reals };
inline Names names_of(LinkChoice /*tag*/) { return {"auto", "18", "12", "8"}; }

inline constexpr int most_modes = 200;

/// Where and how the user wants solves to run.
struct SolveOptions {
  ContextOptions context{};
  /// Of the inner solver: by default half or single on a device, and always double on the host.
  std::optional<Precision> precision{};
  LinkChoice links = LinkChoice::automatic;
  /// By default the solver chooses.
  std::optional<Method> method{};
  /// Low modes to treat exactly: of CG's matrix, or of the overlap kernel, which has a default.
  std::optional<int> deflate{};
  multigrid::Options multigrid{};

  /// Throws an InputError if they contradict each other or the action.
  void validate(const Action& action) const;
  /// The same for those that choose the method.
  void validate_method(const Action& action) const;
  /// Validates them, and gives the context that they come to.
  ContextOptions context_for(const Action& action) const;
  Context open_context(const Action& action,
                       const Communicator& ranks = Communicator::world()) const;
};

}  // namespace wcg
