#pragma once

#include "gauge/moving_links.h"
#include "hmc/action_term.h"
#include "hmc/phase_space.h"

namespace wcg {

/// Wilson's gauge action, beta sum_P (1 - Re tr P / 3).
class GaugeTerm final : public ActionTerm {
 public:
  GaugeTerm(PhaseSpace& space, double beta) : space_(space), beta_(beta) {}

  std::string description() const override { return fmt::format("plaquettes, beta {}", beta_); }
  double refresh(const RandomStream& /*stream*/) override { return energy(); }
  double energy() override {
    constexpr int planes = 6;
    return beta_ * planes * space_.volume() * (1 - space_.measurement().plaquette);
  }
  void add_derivative(Field& sum, double factor) override {
    add_plaquette_derivative(sum, factor * beta_, space_.links());
  }

 private:
  PhaseSpace& space_;
  double beta_;
};

}  // namespace wcg
