#include "hmc/integrator.h"

#include <span>

#include "core/stopwatch.h"

namespace wcg {
namespace {

/// The shares of a step: a kick and a move in turn, and a last kick (Comput. Phys. Commun. 151,
/// 272).
std::span<const double> scheme_of(int order) {
  constexpr double lambda = 0.1931833275037836;
  static constexpr std::array second{lambda, 0.5, 1 - 2 * lambda, 0.5, lambda};
  constexpr double kick1 = 0.08398315262876693;
  constexpr double move1 = 0.2539785108410595;
  constexpr double kick2 = 0.6822365335719091;
  constexpr double move2 = -0.03230286765269967;
  constexpr double kick3 = 0.5 - kick1 - kick2;
  static constexpr std::array fourth{kick1, move1, kick2, move2, kick3, 1 - 2 * (move1 + move2),
                                     kick3, move2, kick2, move1, kick1};
  return order == 2 ? std::span<const double>(second) : fourth;
}

/// Kicks wait until the links move, so that those which meet take one force.
class Integrator {
 public:
  Integrator(QuarkContext& context, std::vector<TimeScale>& scales, int order,
             const std::function<void()>& after_move)
      : context_(context),
        scales_(scales),
        scheme_(scheme_of(order)),
        after_move_(after_move),
        waiting_(scales.size()) {}

  // NOLINTNEXTLINE(misc-no-recursion): scales nest.
  void evolve(std::size_t scale, double time) {
    if (scale == scales_.size()) {
      kick();
      context_.space.drift(time);
      return after_move_();
    }
    const double step = time / scales_[scale].steps;
    for (int i = 0; i < scales_[scale].steps; ++i) {
      waiting_[scale] += scheme_[0] * step;
      for (std::size_t n = 1; n < scheme_.size(); n += 2) {
        evolve(scale + 1, scheme_[n] * step);
        waiting_[scale] += scheme_[n + 1] * step;
      }
    }
  }

  void kick() {
    if (scales_[0].terms[0].work.forces == 0) {
      // Term by term, which costs each its own way back through any smearing.
      for_each_due([&](ScheduledTerm& each, double time) {
        const WorkClock clock;
        const double change =
            context_.space.measured_kick([&](LinkDerivative& sum) { add(sum, each, time); });
        each.work.first_size = change / std::abs(time);
        each.work.first_seconds = clock.seconds();
      });
      return;
    }
    context_.space.kick([&](LinkDerivative& sum) {
      for_each_due([&](ScheduledTerm& each, double time) { add(sum, each, time); });
    });
  }

 private:
  template <typename Visit>
  void for_each_due(const Visit& visit) {
    for (std::size_t scale = 0; scale < scales_.size(); ++scale) {
      const double time = std::exchange(waiting_[scale], 0);
      if (time == 0) continue;
      for (ScheduledTerm& each : scales_[scale].terms) visit(each, time);
    }
  }

  void add(LinkDerivative& sum, ScheduledTerm& each, double time) const {
    const Index before = context_.iterations;
    each.term->add_derivative(sum, -time);
    each.work.iterations += context_.iterations - before;
    ++each.work.forces;
  }

  QuarkContext& context_;
  std::vector<TimeScale>& scales_;
  std::span<const double> scheme_;
  const std::function<void()>& after_move_;
  std::vector<double> waiting_;
};

}  // namespace

void integrate(QuarkContext& context, std::vector<TimeScale>& scales, int order, double time,
               const std::function<void()>& after_move) {
  Integrator integrator(context, scales, order, after_move);
  integrator.evolve(0, time);
  integrator.kick();
}

int forces_per_step(int order) { return static_cast<int>(scheme_of(order).size()) / 2; }

}  // namespace wcg
