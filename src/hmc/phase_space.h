#pragma once

#include "fermion/fermion_operator.h"
#include "fermion/link_derivative.h"
#include "runtime/context.h"
#include "solvers/noise.h"

namespace wcg {

/// An error in a force only lowers the acceptance; one in an energy would change the ensemble.
enum class Purpose { force, energy };

/// In double precision.
struct GaugeMeasurement {
  double kinetic_energy = 0;
  double plaquette = 0;
  Complex polyakov_loop;
};

/// The links U and their momenta P, on a context's back end. P lies in the algebra, the kinetic
/// energy is the sum of tr P^dagger P / 2, dU/dt = P U, and dP/dt is minus the action's derivative.
class PhaseSpace {
 public:
  /// With undefined links. Quarks see them with that smearing.
  PhaseSpace(Context& context, const Geometry& geometry, const LinkSmearing& smearing = {});

  /// For a force: in the precision of the links, and always on the present ones. For an energy: in
  /// double precision, on the links of the last settle().
  FermionOperator dirac(Purpose purpose, const Action& action) const;
  const Field& links() const { return *links_; }
  /// Those of the last settle().
  const Field& exact_links() const { return *exact_links_; }
  Field& momenta() { return *momenta_; }
  double volume() const { return static_cast<double>(links_->geometry().lattice_volume()); }

  /// A copy of links() restores every bit.
  void set_links(const GaugeField& gauge);
  /// Keeps the links for restore().
  void remember() { copy(*links_, *remembered_); }
  void restore() { copy(*remembered_, *links_); }

  void refresh_momenta(const RandomStream& stream);
  /// Adds to the momenta whatever `add_terms` adds to a derivative.
  using AddTerms = std::function<void(LinkDerivative&)>;
  void kick(const AddTerms& add_terms);
  /// The same, and returns the root mean square over the links of that change.
  double measured_kick(const AddTerms& add_terms);
  /// Whether any momentum is far out of line with those of the last settle(), or is not finite.
  bool has_wild_momentum() const;
  /// U <- exp(time P) U
  void drift(double time);

  /// Brings the operators for energies and measurement() up to date.
  void settle();
  const GaugeMeasurement& measurement() const { return measurement_; }

 private:
  std::shared_ptr<Field> links_;
  std::unique_ptr<Field> remembered_;
  std::unique_ptr<Field> momenta_;
  /// In double precision, which may be links_ itself, and the version of links_ that they follow.
  std::shared_ptr<Field> exact_links_;
  Index settled_version_ = -1;
  /// By Purpose.
  std::array<std::shared_ptr<ResidentLinks>, 2> resident_;
  std::optional<LinkDerivative> derivative_;
  std::unique_ptr<Field> change_;
  GaugeMeasurement measurement_;
};

Kernels phase_space_kernels();

}  // namespace wcg
