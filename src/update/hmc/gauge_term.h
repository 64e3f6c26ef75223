#pragma once

#include "update/hmc/action_term.h"
#include "update/hmc/phase_space.h"

namespace wcg::update {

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
  void kick(double time) override { space_.kick_by_plaquettes(time * beta_); }

 private:
  PhaseSpace& space_;
  double beta_;
};

}  // namespace wcg::update
