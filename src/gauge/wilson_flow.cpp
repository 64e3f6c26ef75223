#include "gauge/wilson_flow.h"

#include <glm/vec2.hpp>

#include <cmath>
#include <limits>
#include <numbers>

#include "core/error.h"
#include "gauge/moving_links.h"
#include "gauge/paths.h"
#include "gauge/su3.h"
#include "lattice/gauge_observables.h"

namespace wcg {
namespace {

/// What the plane of the spatial direction mu and time, and its dual, add to the energy by
/// plaquettes and by clovers, and to 4 pi^2 times the charge. Each counts from a depth in time on.
void flow_observables_at(SiteCall& at) {
  double by_plaquettes = 0;
  double by_clovers = 0;
  const auto add_plane = [&](int mu, int nu) {
    const ColourMatrix leaves = clover_leaves(at.input(0), at.x, mu, nu);
    ColourMatrix strength = algebra_part(leaves) / 4;
    by_plaquettes += (4 * colours - leaves.trace().real()) / 2;
    by_clovers += strength.squaredNorm();
    return strength;
  };
  const ColourMatrix electric = add_plane(at.mu, time_direction);
  const ColourMatrix magnetic = add_plane((at.mu + 1) % 3, (at.mu + 2) % 3);
  const int depth = at.geometry().depth_in_time(at.x);
  if (depth >= at.parameter(0)) at.sums.dot = {by_plaquettes, by_clovers};
  if (depth >= at.parameter(1))
    at.sums.norm2 = -electric.cwiseProduct(magnetic.transpose()).sum().real();
}

const Kernel flow_observables_kernel{.name = "flow: energies and charge",
                                     .shader = "gauge/flow_observables.glsl",
                                     .on_host = flow_observables_at,
                                     .domain = Kernel::Domain::sites,
                                     .inputs = {{"links", two_row_links}},
                                     .parameters = {{"energy_depth", 2}, {"charge_depth", 1}},
                                     .has_sums = true};

class FlowingLinks {
 public:
  FlowingLinks(Backend& backend, const GaugeField& gauge, GaugeAction action)
      : action_(action),
        links_(backend.make_field(moving_link_type(backend))),
        exponents_(backend.make_field(FieldType::algebra(links_->type().precision()))),
        open_(has_open_boundary(gauge)),
        times_(gauge.geometry().lattice()[time_direction]),
        energy_depth_(open_ ? times_ / 4 : 0) {
    if (open_ && action != GaugeAction::wilson)
      throw InputError("open boundaries flow only with `gauge_action wilson`");
    if (open_ && times_ < 4)
      throw InputError("a flow needs time slices between the two open boundaries");
    constexpr double single_precision_defect = 1e-5;
    if (const double defect = links_->is_on_host() ? 0 : third_row_defect(gauge);
        !(defect <= single_precision_defect)) {
      throw InputError(
          "shaders flow only SU(3) links, and these are off by {:.2g}; use `backend cpu`", defect);
    }
    copy(gauge, *links_);
  }

  /// Lüscher's third-order Runge-Kutta scheme, with Z = -3 dW. The exponents are Z0/4, then
  /// 8/9 Z1 - 17/36 Z0, then 3/4 Z2 less the one before.
  void step(double time) {
    for (const auto& [keep, weight] :
         {std::pair(0.0, 1.0 / 4), {-17.0 / 9, 8.0 / 9}, {-1.0, 3.0 / 4}}) {
      add_gauge_derivative(*exponents_, -colours * weight * time, *links_, action_, keep, open_);
      exponentiate(*exponents_, 1, *links_, *links_, /*unitary=*/false);
    }
  }

  Sums measure() const {
    Sums sums;
    for (int mu = 0; mu < time_direction; ++mu) {
      sums = sums + links_->backend().run(
                        flow_observables_kernel,
                        {{links_.get()}, {}, {1.0 * energy_depth_, open_ ? 1.0 : 0.0}, mu});
    }
    return sums;
  }

  /// Waits for them.
  FlowObservables observables(const Sums& measured) const {
    const double sites = static_cast<double>(links_->geometry().lattice_volume()) / times_ *
                         (times_ - 2 * energy_depth_);
    const auto [by_plaquettes, by_clovers, charge] = measured.values().numbers();
    return {by_plaquettes / sites, by_clovers / sites,
            charge / (4 * std::numbers::pi * std::numbers::pi)};
  }

  void fetch(GaugeField& gauge) const {
    copy(*links_, gauge);
    if (!links_->is_on_host()) require_unitary_result(gauge, open_);
    parallel_for(std::ssize(gauge.links()), [&](Index i) {
      if (gauge.links()[i] != Link{}) reunitarize(gauge.links()[i]);
    });
  }

 private:
  GaugeAction action_;
  std::unique_ptr<Field> links_;
  std::unique_ptr<Field> exponents_;
  bool open_;
  int times_;
  /// An open boundary disturbs the energy this far in.
  int energy_depth_;
};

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

std::vector<double> flow_times(double step, double end, GaugeAction action) {
  // The fastest mode decays at the rate 16 c0, and the scheme is stable up to 2.51 / rate.
  const double largest_step = std::floor(150 / plaquette_weight(action) + 1e-9) / 1000;
  constexpr double most_steps = 1e6;
  if (!(step > 0 && step <= largest_step)) {
    throw InputError("`step` must be positive and, for a stable flow, at most {}; it is {}",
                     largest_step, step);
  }
  if (!(end >= 0 && end / step <= most_steps)) {
    throw InputError("`time` must lie between 0 and {} steps, not at {}", most_steps, end);
  }
  // Rounding must not add a tiny last step.
  std::vector<double> times(static_cast<std::size_t>(std::ceil(end / step - 1e-9)));
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = static_cast<double>(i) * step;
  times.push_back(end);
  return times;
}

std::vector<FlowObservables> wilson_flow(Backend& backend, const GaugeField& gauge,
                                         std::span<const double> times,
                                         const std::function<void(double)>& report,
                                         GaugeField* flowed, GaugeAction action) {
  constexpr std::size_t steps_per_batch = 8;
  FlowingLinks links(backend, gauge, action);
  std::vector<Sums> queued;
  std::vector<FlowObservables> history;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (i > 0) links.step(times[i] - times[i - 1]);
    queued.push_back(links.measure());
    if ((i + 1) % steps_per_batch != 0 && i + 1 < times.size()) continue;
    for (const Sums& sums : std::exchange(queued, {})) history.push_back(links.observables(sums));
    if (!std::isfinite(history.back().energy_clover)) {
      throw NumericalError("the flow diverged before t = {}; are the links unitary?", times[i]);
    }
    if (report) report(static_cast<double>(i + 1) / static_cast<double>(times.size()));
  }
  if (flowed != nullptr) links.fetch(*flowed);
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

Kernels flow_kernels() { return {&flow_observables_kernel}; }

}  // namespace wcg
