// What a device computes from a GaugeField.

#include "api/wilsoncg_state.h"
#include "core/progress.h"
#include "gauge/gauge_fixing.h"
#include "gauge/smearing.h"
#include "gauge/wilson_flow.h"
#include "gauge/wilson_loops.h"
#include "lattice/gauge_observables.h"

namespace wilsoncg {
namespace {

/// What work(place) returns, within a Turn.
template <typename Work>
auto at_place(const Options& options, const Work& work) {
  return detail::guarded([&] {
    const auto place = detail::Place::open(options.state().solve.context);
    const detail::Turn turn(*place);
    return work(place);
  });
}

GaugeField with_smeared_links(const GaugeField& gauge, wcg::LinkSmearing::Kind kind,
                              const std::vector<double>& weights, int steps, Directions directions,
                              const Options& options) {
  return at_place(options, [&](const auto& place) {
    wcg::LinkSmearing smearing{kind, {}, steps, directions == Directions::space};
    if (std::ssize(weights) != smearing.levels())
      throw wcg::InputError("HYP takes three weights, or two in space, not {}", weights.size());
    std::ranges::copy(weights, smearing.weights.begin());
    smearing.validate();
    auto links = gauge.state().copy_in(place);
    smear_links(*links, smearing);
    return detail::holding<GaugeField>(place, std::move(links));
  });
}

}  // namespace

GaugeField GaugeField::stout(double rho, int steps, Directions directions,
                             const Options& options) const {
  return with_smeared_links(*this, wcg::LinkSmearing::Kind::stout, {rho}, steps, directions,
                            options);
}

GaugeField GaugeField::ape(double alpha, int steps, Directions directions,
                           const Options& options) const {
  return with_smeared_links(*this, wcg::LinkSmearing::Kind::ape, {alpha}, steps, directions,
                            options);
}

GaugeField GaugeField::hyp(const std::vector<double>& alphas, int steps, Directions directions,
                           const Options& options) const {
  return with_smeared_links(*this, wcg::LinkSmearing::Kind::hyp, alphas, steps, directions,
                            options);
}

GaugeField GaugeField::gauge_fixed(Gauge gauge, double theta, const Options& options) const {
  return at_place(options, [&](const auto& place) {
    if (!(theta > 0)) throw wcg::InputError("theta must be positive, not {}", theta);
    const wcg::GaugeFixing fixing{
        gauge == Gauge::landau ? wcg::GaugeCondition::landau : wcg::GaugeCondition::coulomb, theta};
    auto links = state().copy_in(place);
    const wcg::FixedGauge fixed =
        find_gauge(*links, fixing, place->context().rough(state().geometry()));
    transform_links(*fixed.transformation, *links);
    return detail::holding<GaugeField>(place, std::move(links));
  });
}

Flow GaugeField::flow(double time, double step, const Options& options, GaugeAction action) const {
  return at_place(options, [&](const auto& place) {
    const auto descended = detail::internal_choice<wcg::GaugeAction>(action, "a gauge action");
    const std::vector<double> times = wcg::flow_times(step, time, descended);
    wcg::GaugeField flowed(state().geometry());
    wcg::Progress progress("flowing");
    const auto measured = wilson_flow(
        place->context().backend(state().geometry()), *state().host(), times,
        [&](double done) { progress.update(done); }, &flowed, descended);
    Flow flow{detail::holding<GaugeField>(std::move(flowed)), times};
    for (const wcg::FlowObservables& each : measured) {
      flow.energy_plaquette.push_back(each.energy_plaquette);
      flow.energy_clover.push_back(each.energy_clover);
      flow.charge.push_back(each.charge);
    }
    const wcg::FlowScales scales = wcg::flow_scales(times, flow.energy_clover);
    flow.t0 = scales.t0;
    flow.w0 = scales.w0;
    return flow;
  });
}

std::vector<std::vector<double>> GaugeField::wilson_loops(int size, const Options& options) const {
  return at_place(options, [&](const auto& place) {
    const int most = std::ranges::min(lattice()) - 1;
    if (size < 1 || size > most)
      throw wcg::InputError("loops on this lattice have a size from 1 to {}, not {}", most, size);
    return temporal_loops(*state().copy_in(place), size, has_open_boundary(*state().host()));
  });
}

}  // namespace wilsoncg
