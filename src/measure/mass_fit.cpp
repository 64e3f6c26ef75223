#include "measure/mass_fit.h"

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
double log_decay(double mass, Decay decay, int period, int t) {
  if (decay == Decay::forward) return -mass * t;
  return -mass * std::min(t, period - t) + std::log1p(std::exp(-mass * std::abs(period - 2 * t)));
}

double mass_from_ratio(double ratio, Decay decay, int period, int t, int later) {
  if (!(ratio > 0) || !std::isfinite(ratio)) return undetermined;
  if (decay == Decay::forward) return later <= period / 2 ? std::log(ratio) : undetermined;
  if (t + later == period) return undetermined;
  const double fall = t + later < period ? std::log(ratio) : -std::log(ratio);
  if (fall < 0) return undetermined;
  double low = 0;
  double high = fall + 1;
  for (int i = 0; i < 64; ++i) {
    const double mass = (low + high) / 2;
    const double its_fall =
        std::abs(log_decay(mass, decay, period, t) - log_decay(mass, decay, period, later));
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
  AmplitudeFit(const Correlator& correlator, const std::vector<double>& scales, Decay decay,
               const FitRange& range)
      : decay_(decay),
        period_(static_cast<int>(correlator.size())),
        first_(range.first),
        data_(&correlator[range.first], range.size()),
        log_scales_(&scales[range.first], range.size()) {
    data_ /= log_scales_;
    log_scales_ = std::log(log_scales_);
  }

  MassFit at(double mass) const {
    const State state = state_of(mass, 1);
    const double share = (state.unit * data_).sum();
    return {mass, share / state.norm, 0, 0, square(data_ - share * state.unit)};
  }

  MassFit with_best_partner(double mass) const {
    const State state = state_of(mass, 1);
    const auto with = [&](double partner_mass) {
      const State partner = state_of(partner_mass, -1);
      const double overlap = (state.unit * partner.unit).sum();
      const Values rest = partner.unit - overlap * state.unit;
      const double partner_share = (rest * data_).sum() / std::max(square(rest), 1e-20);
      const double share = (state.unit * data_).sum() - overlap * partner_share;
      return MassFit{mass, share / state.norm, partner_mass, partner_share / partner.norm,
                     square(data_ - share * state.unit - partner_share * partner.unit)};
    };
    return with(best_mass([&](double partner_mass) { return with(partner_mass).chi2; }));
  }

 private:
  using Values = std::valarray<double>;

  /// A state of amplitude 1, divided by the scales, is `norm` times `unit`.
  struct State {
    Values unit;
    double norm;
  };

  static double square(const Values& values) { return (values * values).sum(); }

  State state_of(double mass, double odd_sign) const {
    Values values = -log_scales_;
    const int count = static_cast<int>(values.size());
    for (int i = 0; i < count; ++i) values[i] += log_decay(mass, decay_, period_, first_ + i);
    const double largest = values.max();
    for (int i = 0; i < count; ++i) {
      values[i] = ((first_ + i) % 2 == 0 ? 1 : odd_sign) * std::exp(values[i] - largest);
    }
    const double length = std::sqrt(square(values));
    return {values / length, length * std::exp(largest)};
  }

  Decay decay_;
  int period_;
  int first_;
  Values data_;
  Values log_scales_;
};

/// To a cosh, the slices t and T - t say the same. One with an infinite scale says nothing.
int distinct_slices(const FitRange& range, const std::vector<double>& scales) {
  const int period = static_cast<int>(scales.size());
  std::set<int> distances;
  for (int t = range.first; t <= range.last; ++t) {
    if (!std::isinf(scales[t])) distances.insert(std::min(t, period - t));
  }
  return static_cast<int>(distances.size());
}

}  // namespace

int parameter_count(Decay decay) { return decay == Decay::cosh_with_partner ? 4 : 2; }

std::vector<double> effective_masses(const Correlator& correlator, Decay decay) {
  const int period = static_cast<int>(correlator.size());
  const int step = decay == Decay::cosh_with_partner ? 2 : 1;
  std::vector<double> masses(period, undetermined);
  for (int t = 0; t + step <= period; ++t) {
    const double ratio = correlator[t] / correlator[(t + step) % period];
    masses[t] = mass_from_ratio(ratio, decay, period, t, t + step);
  }
  return masses;
}

MassFit fit_mass(const Correlator& correlator, const std::vector<double>& scales, Decay decay,
                 const FitRange& range) {
  constexpr MassFit failed{undetermined, undetermined, undetermined, undetermined, undetermined};
  if (distinct_slices(range, scales) < parameter_count(decay)) return failed;

  const AmplitudeFit amplitudes(correlator, scales, decay, range);
  const auto fit_at = [&](double mass) {
    return decay == Decay::cosh_with_partner ? amplitudes.with_best_partner(mass)
                                             : amplitudes.at(mass);
  };
  const MassFit fit = fit_at(best_mass([&](double mass) { return fit_at(mass).chi2; }));
  // Data that do not fall, or that change sign, are fitted as well by a mass at either end.
  const double at_ends = std::min(fit_at(lightest_mass).chi2, fit_at(heaviest_mass).chi2);
  const bool inside = fit.mass > lightest_mass && fit.mass < heaviest_mass;
  return inside && fit.chi2 < (1 - 1e-9) * at_ends ? fit : failed;
}

double fitted_value(const MassFit& fit, Decay decay, int period, int t) {
  const auto state = [&](double mass) { return std::exp(log_decay(mass, decay, period, t)); };
  return fit.amplitude * state(fit.mass) +
         (t % 2 == 0 ? 1 : -1) * fit.partner_amplitude * state(fit.partner_mass);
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
