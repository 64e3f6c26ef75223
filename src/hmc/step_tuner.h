#pragma once

#include <string>
#include <string_view>

#include "core/parallel.h"

namespace wcg {

/// Seeks the number of steps at which 80% of trajectories are accepted, by stochastic approximation
/// (Robbins and Monro). It sees only dH and no clock, so a run repeats.
class StepTuner {
 public:
  /// `order` is that of the integrator.
  StepTuner(int guess, int order)
      : order_(order), most_(64.0 * guess), wanted_(guess), usual_(guess) {}

  /// For the next trajectory.
  int steps() const;
  /// For all those after the last.
  int final_steps() const;
  /// Of a trajectory that took steps().
  void hear(double dh);

  /// Every bit of it, for a checkpoint.
  std::string state() const;
  void restore(std::string_view state);

 private:
  int order_;
  double most_;
  double wanted_;
  /// The recent mean of steps(), which wavers between two numbers.
  double usual_;
  Index heard_ = 0;
};

}  // namespace wcg
