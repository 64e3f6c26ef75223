#include "hmc/step_tuner.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace wcg {
namespace {

constexpr double wanted_acceptance = 0.8;
// In trajectories. The links are still on their way to equilibrium, so older ones must be
// forgotten.
constexpr double memory = 20;

}  // namespace

int StepTuner::steps() const { return static_cast<int>(std::lround(wanted_)); }

int StepTuner::final_steps() const { return static_cast<int>(std::lround(usual_)); }

void StepTuner::hear(double dh) {
  // In equilibrium this has the mean of min(1, exp(-dH)), and it is less noisy.
  const double acceptance = 2 / (1 + std::exp(std::min(std::abs(dh), 300.0)));
  // The rejections fall with that power of the steps.
  const double slope = (1 - wanted_acceptance) * order_;
  const auto heard = static_cast<double>(++heard_);
  usual_ += (steps() - usual_) / std::min((heard + 1) / 2, memory);
  wanted_ *= std::exp((wanted_acceptance - acceptance) / slope / std::min(heard + 2, memory));
  wanted_ = std::clamp(wanted_, 1.0, most_);
}

std::string StepTuner::state() const { return fmt::format("{},{},{}", heard_, wanted_, usual_); }

void StepTuner::restore(std::string_view state) {
  const std::vector<std::string_view> numbers = split(state, ",");
  if (numbers.size() != 3) throw InputError("the checkpoint's tuner is damaged");
  heard_ = parse_integer(numbers[0], "the checkpoint's tuner", 0);
  wanted_ = parse_real(numbers[1], "the checkpoint's tuner");
  usual_ = parse_real(numbers[2], "the checkpoint's tuner");
}

}  // namespace wcg
