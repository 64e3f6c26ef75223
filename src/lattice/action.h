#pragma once

#include <array>
#include <complex>
#include <optional>
#include <span>
#include <string>

#include "core/names.h"
#include "lattice/field_type.h"
#include "lattice/link_smearing.h"

namespace wcg {

enum class ActionKind { wilson, clover, twisted, staggered, hisq, overlap, mobius };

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

/// Every operator that a back end applies. Overlap and Moebius ones are built on Wilson's.
std::span<const ActionTraits> all_actions();

inline constexpr double usual_rho = 1.4;

/// Of Moebius domain-wall quarks; docs/domain-walls.md has the formulas.
struct FifthDimension {
  /// Minus the mass of the Wilson kernel.
  double m5 = 1.8;
  int ls = 12;
  double b = 1.5;
  double c = 0.5;

  bool operator==(const FifthDimension&) const = default;
};

/// A Dirac operator's parameters; docs/conventions.md has the formulas.
struct Action {
  ActionKind kind = ActionKind::wilson;
  /// The hopping parameter of Wilson types.
  double kappa = 0;
  /// The mass of those that take no kappa.
  double mass = 0;
  double csw = 0;
  /// The twisted mass.
  double mu = 0;
  /// Minus the mass of the overlap operator's Wilson kernel.
  double rho = 0;
  Boundary boundary = Boundary::antiperiodic;
  /// The phases across the spatial boundaries, in units of pi.
  std::array<double, 3> theta{};
  /// Of Wilson types: the bare anisotropy of the gauge field, and the quark's speed of light.
  double xi0 = 1;
  double nu = 1;
  /// The clover coefficient of the planes with time, if it is not csw.
  std::optional<double> csw_t{};
  /// HISQ's correction for a heavy quark.
  double naik_epsilon = 0;
  /// Of the links, before all else.
  LinkSmearing smearing{};
  FifthDimension fifth{};

  const ActionTraits& traits() const { return traits_of(kind); }
  int spins() const { return traits().spins; }
  bool is_staggered() const { return spins() == 1; }
  bool is_overlap() const { return kind == ActionKind::overlap; }
  bool is_domain_wall() const { return kind == ActionKind::mobius; }
  /// Of its vectors, in the fifth dimension.
  int slices() const { return is_domain_wall() ? fifth.ls : 1; }
  FieldType vectors(Subset subset = Subset::whole, Precision precision = Precision::double_,
                    int sources = 1) const {
    return FieldType::vectors(spins(), subset, precision, sources).with_slices(slices());
  }
  /// Whether its mass is given as a hopping parameter.
  bool takes_kappa() const { return !is_staggered() && !is_overlap() && !is_domain_wall(); }
  bool has_phases() const { return theta != std::array<double, 3>{}; }
  bool is_anisotropic() const { return xi0 != 1 || nu != 1; }
  /// Whether it hops along SU(3) links, if those of the gauge field are.
  bool keeps_su3() const { return !traits().smeared && !has_phases() && xi0 == nu; }
  /// Whether it hops along the gauge field's own links.
  bool keeps_links() const { return keeps_su3() && smearing.is_none(); }
  /// That, and whether the diagonal is a number.
  bool is_plain() const {
    return !traits().takes_csw && !traits().takes_mu && !is_domain_wall() && keeps_links();
  }
  /// The most steps that its hopping term takes.
  int reach() const { return traits().smeared ? 3 : 1; }
  bool has_clover() const {
    return kind == ActionKind::clover || csw != 0 || csw_t.value_or(0) != 0;
  }
  /// Of the hopping term and one clover product, if there is one, at one site.
  int stencil_flops() const { return traits().hopping_flops + (has_clover() ? 504 : 0); }
  /// The quark's sign across the time boundary.
  double boundary_sign() const { return boundary == Boundary::antiperiodic ? -1 : 1; }
  /// The coefficient of the hopping term in the operator.
  double hopping_factor() const { return is_staggered() ? 0.5 : -kappa; }
  /// The coefficient of i gamma5 in the operator.
  double twist() const { return 2 * kappa * mu; }

  /// What phases and anisotropy multiply the spatial links of such a lattice by.
  std::array<std::complex<double>, 3> link_weights(const std::array<int, 4>& lattice) const;
  /// For Wilson types: 1 / (2 kappa) of a free quark without mass, 4 if it is isotropic.
  double wilson_term() const { return 1 + 3 * nu / xi0; }
  double bare_mass() const { return takes_kappa() ? 1 / (2 * kappa) - wilson_term() : mass; }
  /// Whether the two differ in nothing but kappa, mass and mu.
  bool is_like(const Action& other) const;

  /// The Wilson action that it is built on: 1 / (4 - rho) times the overlap kernel, or for domain
  /// walls 1 - H / 2.
  Action kernel() const {
    return {.kappa = is_overlap() ? 1 / (8 - 2 * rho) : 0.5,
            .boundary = boundary,
            .theta = theta,
            .smearing = smearing};
  }
  /// This action at another bare mass.
  Action with_mass(double bare) const;
  /// Throws an InputError for a value out of range, or one that this kind does not take.
  void validate() const;

  bool operator==(const Action&) const = default;
};

/// Such as "clover, kappa 0.13, csw 1.5, antiperiodic in time".
std::string to_string(const Action& action);

}  // namespace wcg
