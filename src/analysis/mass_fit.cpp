#include "analysis/mass_fit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <set>
#include <valarray>

namespace wcg {
namespace {

constexpr double undetermined = std::numeric_limits<double>::quiet_NaN();
// The masses that a fit looks among.
constexpr double lightest_mass = 1e-3;
constexpr double heaviest_mass = 30;

/// The logarithm of a single state's time dependence, which itself may underflow.
double log_decay(double mass, const FitModel& model, int t) {
  const double direct = -mass * model.distance(t);
  if (model.decay == Decay::forward || model.is_open()) return direct;
  return direct + std::log1p(std::exp(-mass * std::abs(model.times - 2 * t)));
}

/// The same for the partner or the reflection, without its sign.
double log_second_decay(double mass, const FitModel& model, int t) {
  if (!model.has_reflection()) return log_decay(mass, model, t);
  const int room = t <= model.last_ahead ? model.last_ahead : model.times - 1 - model.last_ahead;
  return -mass * (2 * room - model.distance(t));
}

double second_sign(const FitModel& model, int t) {
  return model.has_partner() && t % 2 != 0 ? -1 : 1;
}

double mass_from_ratio(double ratio, const FitModel& model, int t, int later) {
  if (!(ratio > 0) || !std::isfinite(ratio)) return undetermined;
  if (model.decay == Decay::forward || model.is_open()) {
    const bool on_one_side = later <= model.last_ahead || (model.is_open() && t > model.last_ahead);
    return on_one_side ? std::log(ratio) / (model.distance(later) - model.distance(t))
                       : undetermined;
  }
  if (t + later == model.times) return undetermined;
  const double fall = t + later < model.times ? std::log(ratio) : -std::log(ratio);
  if (fall < 0) return undetermined;
  double low = 0;
  double high = fall + 1;
  for (int i = 0; i < 64; ++i) {
    const double mass = (low + high) / 2;
    const double its_fall = std::abs(log_decay(mass, model, t) - log_decay(mass, model, later));
    (its_fall < fall ? low : high) = mass;
  }
  return low;
}

/// A scan finds the deepest valley of `cost`, and golden sections its floor.
double best_mass(const std::function<double(double)>& cost) {
  constexpr int scan_steps = 64;
  const double factor = std::pow(heaviest_mass / lightest_mass, 1.0 / scan_steps);
  double best = lightest_mass;
  double least_cost = cost(best);
  const auto try_mass = [&](double mass) {
    const double its_cost = cost(mass);
    if (!(its_cost < least_cost)) return false;
    best = mass;
    least_cost = its_cost;
    return true;
  };
  for (int i = 1; i <= scan_steps; ++i) try_mass(lightest_mass * std::pow(factor, i));

  double near = best / factor;
  double far = best * factor;
  while (std::abs(far - near) > 1e-11 * best) {
    if (std::abs(far - best) < std::abs(near - best)) std::swap(near, far);
    const double previous = best;
    const double probe = best + (far - best) * (2 - std::numbers::phi);
    if (try_mass(probe)) {
      near = previous;
    } else {
      far = probe;
    }
  }
  return best;
}

/// The amplitudes enter linearly, so that only the masses need a search.
class AmplitudeFit {
 public:
  AmplitudeFit(const Correlator& correlator, const std::vector<double>& scales,
               const FitModel& model, const FitRange& range, const Whitening& whitening)
      : model_(model),
        whitening_(whitening),
        first_(range.first),
        data_(&correlator[range.first], range.size()),
        log_scales_(&scales[range.first], range.size()) {
    data_ = whitened(data_ / log_scales_);
    log_scales_ = std::log(log_scales_);
    for (int t = range.first; t <= range.last; ++t) {
      if (model.distance(t) > model.distance(farthest_)) farthest_ = t;
    }
  }

  MassFit at(double mass) const {
    const State state = state_of(mass, false);
    if (model_.has_reflection()) return with_second(state, mass);
    if (model_.has_partner()) {
      return with_second(state, best_mass([&](double m) { return with_second(state, m).chi2; }));
    }
    if (model_.has_excited_state) {
      return with_excited(state,
                          best_mass([&](double gap) { return with_excited(state, gap).chi2; }));
    }
    const double share = (state.unit * data_).sum();
    return {mass, share / state.norm, 0, 0, square(data_ - share * state.unit)};
  }

 private:
  using Values = std::valarray<double>;

  /// A state of amplitude 1, divided by the scales, is `norm` times `unit`.
  struct State {
    double mass;
    Values unit;
    double norm;
  };

  static double square(const Values& values) { return (values * values).sum(); }

  Values whitened(const Values& values) const {
    if (whitening_.empty()) return values;
    Values white(whitening_.size());
    for (std::size_t i = 0; i < white.size(); ++i) white[i] = (whitening_[i] * values).sum();
    return white;
  }

  State state_of(double mass, bool second) const {
    Values values = -log_scales_;
    const int count = static_cast<int>(values.size());
    for (int i = 0; i < count; ++i) {
      values[i] += (second ? log_second_decay : log_decay)(mass, model_, first_ + i);
    }
    const double largest = values.max();
    for (int i = 0; i < count; ++i) {
      values[i] = (second ? second_sign(model_, first_ + i) : 1) * std::exp(values[i] - largest);
    }
    values = whitened(values);
    const double length = std::sqrt(square(values));
    return {mass, values / length, length * std::exp(largest)};
  }

  MassFit with_second(const State& state, double second_mass) const {
    const State second = state_of(second_mass, true);
    const double overlap = (state.unit * second.unit).sum();
    const Values rest = second.unit - overlap * state.unit;
    const double second_share = (rest * data_).sum() / std::max(square(rest), 1e-20);
    const double share = (state.unit * data_).sum() - overlap * second_share;
    return {state.mass, share / state.norm, second_mass, second_share / second.norm,
            square(data_ - share * state.unit - second_share * second.unit)};
  }

  /// The ground state must lead at the far end. Otherwise a faint light state, or two that nearly
  /// cancel, would fit the noise.
  MassFit with_excited(const State& ground, double gap) const {
    MassFit fit = with_second(ground, ground.mass + gap);
    const double lead =
        log_decay(fit.mass, model_, farthest_) - log_decay(fit.partner_mass, model_, farthest_);
    if (!(std::log(std::abs(2 * fit.partner_amplitude / fit.amplitude)) < lead))
      fit.chi2 = std::numeric_limits<double>::infinity();
    return fit;
  }

  FitModel model_;
  const Whitening& whitening_;
  int first_;
  int farthest_ = first_;
  Values data_;
  Values log_scales_;
};

/// Slices at the same distance say the same. One with an infinite scale says nothing.
int distinct_slices(const FitModel& model, const FitRange& range,
                    const std::vector<double>& scales) {
  std::set<int> distances;
  for (int t = range.first; t <= range.last; ++t) {
    if (!std::isinf(scales[t])) distances.insert(model.distance(t));
  }
  return static_cast<int>(distances.size());
}

}  // namespace

std::vector<double> effective_masses(const Correlator& correlator, const FitModel& model) {
  const int step = model.has_partner() ? 2 : 1;
  std::vector<double> masses(model.times, undetermined);
  for (int t = 0; t + step <= model.times; ++t) {
    const double ratio = correlator[t] / correlator[(t + step) % model.times];
    masses[t] = mass_from_ratio(ratio, model, t, t + step);
  }
  return masses;
}

MassFit fit_mass(const Correlator& correlator, const std::vector<double>& scales,
                 const FitModel& model, const FitRange& range, const Whitening& whitening) {
  constexpr MassFit failed{undetermined, undetermined, undetermined, undetermined, undetermined};
  if (distinct_slices(model, range, scales) < model.parameters()) return failed;

  const AmplitudeFit amplitudes(correlator, scales, model, range, whitening);
  const auto chi2_at = [&](double mass) { return amplitudes.at(mass).chi2; };
  const MassFit fit = amplitudes.at(best_mass(chi2_at));
  // Data that do not fall, or that change sign, are fitted as well by a mass at either end.
  const double at_ends = std::min(chi2_at(lightest_mass), chi2_at(heaviest_mass));
  const bool inside = fit.mass > lightest_mass && fit.mass < heaviest_mass;
  return inside && fit.chi2 < (1 - 1e-9) * at_ends ? fit : failed;
}

double fitted_value(const MassFit& fit, const FitModel& model, int t) {
  return fit.amplitude * std::exp(log_decay(fit.mass, model, t)) +
         second_sign(model, t) * fit.partner_amplitude *
             std::exp(log_second_decay(fit.partner_mass, model, t));
}

std::vector<double> pcac_masses(const Correlator& a4_pion, const Correlator& pion) {
  const std::size_t period = pion.size();
  std::vector<double> masses(period);
  for (std::size_t t = 0; t < period; ++t) {
    masses[t] = (a4_pion[(t + 1) % period] - a4_pion[(t + period - 1) % period]) / (4 * pion[t]);
  }
  return masses;
}

}  // namespace wcg
