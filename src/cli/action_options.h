#pragma once

#include <optional>
#include <vector>

#include "cli/options.h"
#include "cli/report.h"
#include "lattice/action.h"

namespace wcg::cli {

/// The options that choose a Dirac operator.
class ActionOptions {
 public:
  void declare(Options& options);

  /// One for each --kappa or --mass. Throws an InputError for an option that the action does not
  /// take, or that it needs and lacks.
  std::vector<Action> actions() const;

  /// For commands that need no particular operator: what the user asked for, or else a sample of
  /// every kind.
  std::vector<Action> actions_or_samples() const;

  /// Whether the user named an operator or gave any of its parameters.
  bool given() const { return kind_ || !kappas_.empty() || !masses_.empty() || csw_ || mu_; }

 private:
  std::optional<ActionKind> kind_;
  std::vector<double> kappas_;
  std::vector<double> masses_;
  std::optional<double> csw_;
  std::optional<double> mu_;
  Boundary boundary_ = Boundary::antiperiodic;
};

/// The keys `action`, `boundary`, `mass` and, where they apply, `kappa`, `csw` and `mu`.
Json action_json(const Action& action);

/// What tells one of several actions from the others, such as "kappa 0.13".
std::string quark_label(const Action& action);

}  // namespace wcg::cli
