#pragma once

#include "gauge/gauge_action.h"
#include "hmc/action_term.h"
#include "hmc/phase_space.h"

namespace wcg {

class GaugeTerm final : public ActionTerm {
 public:
  GaugeTerm(PhaseSpace& space, GaugeAction action, double beta)
      : space_(space), action_(action), beta_(beta) {}

  std::string description() const override {
    if (action_ == GaugeAction::wilson) return fmt::format("plaquettes, beta {}", beta_);
    return fmt::format("plaquettes and rectangles, beta {}, c1 {:.4g}", beta_,
                       rectangle_weight(action_));
  }
  double refresh(const RandomStream& /*stream*/) override { return energy(); }
  double energy() override { return beta_ * gauge_action_of(space_.exact_links(), action_); }
  void add_derivative(LinkDerivative& derivative, double factor) override {
    add_gauge_derivative(derivative.by_links(), factor * beta_, space_.links(), action_);
  }
  bool solves() const override { return false; }

 private:
  PhaseSpace& space_;
  GaugeAction action_;
  double beta_;
};

}  // namespace wcg
