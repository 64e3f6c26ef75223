#include "update/wilson_flow.h"

#include <glm/vec2.hpp>

#include <cmath>
#include <limits>

#include "core/error.h"

namespace wcg::update {
namespace {

/// The x at which the line through the points first rises to the level.
double first_crossing(const std::vector<glm::dvec2>& points) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    const glm::dvec2 before = points[i - 1];
    const glm::dvec2 change = points[i] - before;
    if (before.y < flow_scale_level && points[i].y >= flow_scale_level) {
      return before.x + change.x * (flow_scale_level - before.y) / change.y;
    }
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

std::vector<double> flow_times(double step, double end) {
  // The fastest mode decays at the rate 16, and the scheme is stable up to 2.51 / rate.
  constexpr double largest_step = 0.15;
  constexpr double most_steps = 1e6;
  if (!(step > 0 && step <= largest_step)) {
    throw InputError("--step must be positive and, for a stable flow, at most {}; it is {}",
                     largest_step, step);
  }
  if (!(end >= 0 && end / step <= most_steps)) {
    throw InputError("--time must lie between 0 and {} steps, not at {}", most_steps, end);
  }
  // Rounding must not add a tiny last step.
  std::vector<double> times(static_cast<std::size_t>(std::ceil(end / step - 1e-9)));
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = static_cast<double>(i) * step;
  times.push_back(end);
  return times;
}

std::vector<FlowObservables> wilson_flow(const gpu::Executor& executor, const GaugeField& gauge,
                                         std::span<const double> times,
                                         const std::function<void(double)>& report) {
  constexpr std::size_t steps_per_batch = 8;
  const auto field = FlowingField::make(executor, gauge);
  std::vector<FlowObservables> history;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (i > 0) field->step(times[i] - times[i - 1]);
    field->measure();
    if ((i + 1) % steps_per_batch != 0 && i + 1 < times.size()) continue;
    for (const FlowObservables& measured : field->take_measurements()) history.push_back(measured);
    if (!std::isfinite(history.back().energy_clover)) {
      throw NumericalError("the flow diverged before t = {}; are the links unitary?", times[i]);
    }
    if (report) report(static_cast<double>(i + 1) / static_cast<double>(times.size()));
  }
  return history;
}

FlowScales flow_scales(std::span<const double> times, std::span<const double> energies) {
  std::vector<glm::dvec2> t2_energy;
  std::vector<glm::dvec2> slopes;
  for (std::size_t i = 0; i < times.size(); ++i) {
    t2_energy.emplace_back(times[i], times[i] * times[i] * energies[i]);
    if (i == 0) continue;
    const glm::dvec2 change = t2_energy[i] - t2_energy[i - 1];
    const double middle = times[i] - change.x / 2;
    slopes.emplace_back(middle, middle * change.y / change.x);
  }
  return {first_crossing(t2_energy), std::sqrt(first_crossing(slopes))};
}

}  // namespace wcg::update
