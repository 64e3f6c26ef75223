#pragma once

#include <optional>

#include "cpu/backend.h"
#include "update/hmc/phase_space.h"

namespace wcg::update {

/// Everything in double precision, so that fast() and exact() are the same. It draws the numbers
/// that the shaders draw, to within their rounding.
class HostPhaseSpace final : public PhaseSpace {
 public:
  explicit HostPhaseSpace(const Geometry& geometry);

  const QuarkSpace& fast() const override { return quarks_; }
  const QuarkSpace& exact() const override { return quarks_; }

  GaugeField links() const override { return *gauge_; }
  void remember() override { remembered_ = *gauge_; }

  void refresh_momenta(const RandomStream& stream) override;
  void kick_by_plaquettes(double coefficient) override;
  void kick_by_hopping(const Action& action, double coefficient, const Bilinear& bilinear) override;
  void fill_with_noise(Field& field, Parity parity, const RandomStream& stream) override;

  GaugeField& momenta() { return momenta_; }

 private:
  void load_links(const GaugeField& gauge) override;
  void load_remembered() override { *gauge_ = remembered_.value(); }
  void move_links(double time) override;
  GaugeMeasurement measure() override;

  cpu::Backend backend_;
  std::shared_ptr<GaugeField> gauge_;
  GaugeField momenta_;
  std::optional<GaugeField> remembered_;
  QuarkSpace quarks_;
};

/// The momentum with these elements 01, 02 and 12, and these imaginary parts of 00 and 11.
Link momentum_from(Complex p01, Complex p02, Complex p12, double p00, double p11);

}  // namespace wcg::update
