#pragma once

#include <memory>

#include "gpu/executor.h"
#include "lattice/backend.h"
#include "lattice/random_stream.h"

namespace wcg::update {

/// Where quark fields of one precision live. An operator made from backend, dirac_data() and
/// storage follows the links as they move, if its action has no clover term and no smearing.
struct QuarkSpace {
  Backend* backend = nullptr;
  Storage storage{};
  /// On a device it only names the links, and holds nothing.
  std::shared_ptr<const GaugeField> gauge{};

  DiracData dirac_data(const Action& action) const { return {action, gauge}; }
  FieldShape shape(int spins) const { return {spins, 1, storage.precision}; }
  std::unique_ptr<Field> make_field(int spins) const { return backend->make_field(shape(spins)); }
};

/// Re(left^dagger H right), for the hopping term H of an operator A + hopping_factor() H.
struct Bilinear {
  /// Of `left`; `right` lies on the other sites.
  Parity parity;
  const Field* left;
  const Field* right;
  /// Which source of `right`; of `left` it is the first.
  int right_source = 0;
};

/// In double precision.
struct GaugeMeasurement {
  double kinetic_energy = 0;
  double plaquette = 0;
  Complex polyakov_loop;
};

/// The links U and their momenta P, wherever they live. P is traceless and anti-Hermitian, the
/// kinetic energy is the sum of tr P^dagger P / 2, and dU/dt = P U. A kick by a function of the
/// links takes its gradient from P.
class PhaseSpace {
 public:
  /// With undefined links. Unless `doubles_on_device`, a device leaves exact() to the host.
  static std::unique_ptr<PhaseSpace> make(const gpu::Executor& executor, const Geometry& geometry,
                                          bool doubles_on_device);
  virtual ~PhaseSpace() = default;

  /// For forces: in the precision of the links, and always on the present ones.
  virtual const QuarkSpace& fast() const = 0;
  /// For energies: in double precision, on the links of the last settle().
  virtual const QuarkSpace& exact() const = 0;
  double volume() const { return static_cast<double>(fast().backend->geometry().lattice_volume()); }

  void set_links(const GaugeField& gauge);
  /// What set_links() needs to restore every bit.
  virtual GaugeField links() const = 0;
  /// Grows whenever the links change, for those who keep something that follows from them.
  Index link_version() const { return link_version_; }
  /// Keeps the links for restore().
  virtual void remember() = 0;
  void restore();

  virtual void refresh_momenta(const RandomStream& stream) = 0;
  /// U <- exp(time P) U
  void drift(double time);
  /// By `coefficient` times the sum of 1 - Re tr / 3 over all plaquettes.
  virtual void kick_by_plaquettes(double coefficient) = 0;
  /// By `coefficient` times a bilinear of fields of fast(), which count as constant.
  virtual void kick_by_hopping(const Action& action, double coefficient,
                               const Bilinear& bilinear) = 0;

  /// Brings exact() and measurement() up to date.
  void settle() { measurement_ = measure(); }
  const GaugeMeasurement& measurement() const { return measurement_; }

  /// Fills a field of exact() with Gaussian numbers whose mean squared modulus is 1. The two
  /// parities get independent numbers from one stream.
  virtual void fill_with_noise(Field& field, Parity parity, const RandomStream& stream) = 0;
  /// From a field of exact() to one of fast().
  void narrow(const Field& from, Field& to) const;

 private:
  virtual void load_links(const GaugeField& gauge) = 0;
  virtual void load_remembered() = 0;
  virtual void move_links(double time) = 0;
  virtual GaugeMeasurement measure() = 0;

  Index link_version_ = 0;
  GaugeMeasurement measurement_;
};

std::unique_ptr<PhaseSpace> make_device_phase_space(const gpu::Executor& executor,
                                                    const Geometry& geometry,
                                                    bool doubles_on_device);

}  // namespace wcg::update
