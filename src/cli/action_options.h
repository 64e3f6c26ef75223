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
  /// The same, with a help that offers only one --kappa or --mass.
  void declare_single(Options& options);
  /// Only those of quarks that have a force.
  void declare_dynamical(Options& options);
  /// Adds --smear-links.
  void declare_smearing(Options& options);
  /// Before declare(): each --theta is then a further set of quarks.
  void allow_several_thetas() { has_several_thetas_ = true; }

  /// One for each --kappa or --mass, then for each --mu, then for each --theta. Throws an
  /// InputError for an option that the action does not take, or that it needs and lacks.
  std::vector<Action> actions() const;

  /// For commands that need no particular operator: what the user asked for, or else a sample of
  /// every kind. `usual` gives the samples, unless the user has changed what suits their masses.
  std::vector<Action> actions_or_samples(Action (*usual)(ActionKind) = nullptr) const;

  /// As actions(), but an overlap quark is massless unless it is given a mass. `kernel` makes
  /// overlap the action.
  std::vector<Action> for_spectrum(bool kernel) const;

  /// Whether the user named an operator or gave any of its parameters.
  bool given() const {
    return kind_ || !kappas_.empty() || !masses_.empty() || csw_ || !mus_.empty() || rho_ ||
           csw_t_ || xi0_ || nu_ || !thetas_.empty() || !epsilons_.empty() || m5_ || ls_ || b_ ||
           c_;
  }

 private:
  void declare_basics(Options& options);
  void declare_naik_epsilon(Options& options);
  /// All but the masses and the phases.
  Action common_part() const;
  std::vector<Action> at_each_mass(const Action& common) const;

  std::optional<ActionKind> kind_;
  std::vector<double> kappas_;
  std::vector<double> masses_;
  std::optional<double> csw_;
  std::optional<double> csw_t_;
  std::vector<double> mus_;
  std::vector<double> epsilons_;
  std::vector<std::array<double, 3>> thetas_;
  bool has_several_thetas_ = false;
  std::optional<double> xi0_;
  std::optional<double> nu_;
  LinkSmearing smearing_;
  std::optional<double> rho_;
  std::optional<double> m5_;
  std::optional<int> ls_;
  std::optional<double> b_;
  std::optional<double> c_;
  Boundary boundary_ = Boundary::antiperiodic;
};

/// The keys `action`, `boundary`, `mass` and, where they apply, the other parameters.
Json action_json(const Action& action);

/// What tells one of several actions from the others, such as "kappa 0.13".
std::string quark_label(const Action& action);

}  // namespace wcg::cli
