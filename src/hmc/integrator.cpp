#include "hmc/integrator.h"

namespace wcg {
namespace {

/// Kicks wait until the links move, so that those which meet take one force.
class Integrator {
 public:
  Integrator(PhaseSpace& space, const std::vector<TimeScale>& scales,
             const std::function<void()>& after_move)
      : space_(space), scales_(scales), after_move_(after_move), waiting_(scales.size()) {}

  // NOLINTNEXTLINE(misc-no-recursion): scales nest.
  void evolve(std::size_t scale, double time) {
    if (scale == scales_.size()) {
      kick();
      space_.drift(time);
      return after_move_();
    }
    constexpr double lambda = 0.1931833275037836;
    const double step = time / scales_[scale].steps;
    for (int i = 0; i < scales_[scale].steps; ++i) {
      waiting_[scale] += lambda * step;
      evolve(scale + 1, step / 2);
      waiting_[scale] += (1 - 2 * lambda) * step;
      evolve(scale + 1, step / 2);
      waiting_[scale] += lambda * step;
    }
  }

  void kick() {
    for (std::size_t scale = 0; scale < scales_.size(); ++scale) {
      if (waiting_[scale] == 0) continue;
      for (const auto& term : scales_[scale].terms)
        term->add_derivative(space_.momenta(), -waiting_[scale]);
      waiting_[scale] = 0;
    }
  }

 private:
  PhaseSpace& space_;
  const std::vector<TimeScale>& scales_;
  const std::function<void()>& after_move_;
  std::vector<double> waiting_;
};

}  // namespace

void integrate(PhaseSpace& space, const std::vector<TimeScale>& scales, double time,
               const std::function<void()>& after_move) {
  Integrator integrator(space, scales, after_move);
  integrator.evolve(0, time);
  integrator.kick();
}

}  // namespace wcg
