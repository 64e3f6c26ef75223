#pragma once

#include <span>
#include <string>

#include "core/names.h"

namespace wcg {

enum class ActionKind { wilson, clover, twisted, staggered, hisq, overlap };

/// Of quarks in time; space is always periodic.
enum class Boundary { antiperiodic, periodic };

Names names_of(ActionKind /*tag*/);
inline Names names_of(Boundary /*tag*/) { return {"antiperiodic", "periodic"}; }

/// What the rest of the program needs to know of an operator.
struct ActionTraits {
  ActionKind kind;
  const char* name;
  int spins;
  bool takes_csw;
  bool takes_mu;
  /// Whether it hops along fat and long links instead of the gauge field's own.
  bool smeared;
  /// Of one hopping term at one site, as the literature counts them.
  int hopping_flops;
  const char* shader;
};

const ActionTraits& traits_of(ActionKind kind);

/// Every operator that a back end applies, which leaves out overlap: that is a function of one.
std::span<const ActionTraits> all_actions();

inline constexpr double usual_rho = 1.4;

/// A Dirac operator's parameters; docs/conventions.md has the formulas.
struct Action {
  ActionKind kind = ActionKind::wilson;
  /// The hopping parameter of Wilson types.
  double kappa = 0;
  /// The mass of staggered and overlap quarks.
  double mass = 0;
  double csw = 0;
  /// The twisted mass.
  double mu = 0;
  /// Minus the mass of the overlap operator's Wilson kernel.
  double rho = 0;
  Boundary boundary = Boundary::antiperiodic;

  const ActionTraits& traits() const { return traits_of(kind); }
  int spins() const { return traits().spins; }
  bool is_staggered() const { return spins() == 1; }
  bool is_overlap() const { return kind == ActionKind::overlap; }
  /// Whether its mass is given as a hopping parameter.
  bool takes_kappa() const { return !is_staggered() && !is_overlap(); }
  /// Whether the diagonal is a number, and the links are the gauge field's own.
  bool is_plain() const { return !traits().takes_csw && !traits().takes_mu && !traits().smeared; }
  /// The most steps that its hopping term takes.
  int reach() const { return traits().smeared ? 3 : 1; }
  bool has_clover() const { return kind == ActionKind::clover || csw != 0; }
  /// Of the hopping term and one clover product, if there is one, at one site.
  int stencil_flops() const { return traits().hopping_flops + (has_clover() ? 504 : 0); }
  /// The quark's sign across the time boundary.
  double boundary_sign() const { return boundary == Boundary::antiperiodic ? -1 : 1; }
  /// The coefficient of the hopping term in the operator.
  double hopping_factor() const { return is_staggered() ? 0.5 : -kappa; }
  /// The coefficient of i gamma5 in the operator.
  double twist() const { return 2 * kappa * mu; }

  /// The Wilson action whose sign an overlap action takes: 1 / (4 - rho) times the kernel.
  Action kernel() const { return {.kappa = 1 / (8 - 2 * rho), .boundary = boundary}; }
  /// This action at another bare mass, which for Wilson types means kappa = 1 / (2 m + 8).
  Action with_mass(double bare_mass) const;
  /// Throws an InputError for a value out of range, or one that this kind does not take.
  void validate() const;

  bool operator==(const Action&) const = default;
};

/// Such as "clover, kappa 0.13, csw 1.5, antiperiodic in time".
std::string to_string(const Action& action);

}  // namespace wcg
