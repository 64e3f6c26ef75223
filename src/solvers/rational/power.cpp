// The minimax approximation is the interpolant whose error peaks are level. The nodes start as
// Zolotarev's, which are the right ones for the square root, and then move towards the higher
// peaks. Thiele's continued fraction of x^power has positive coefficients, so interpolating needs
// no multiple precision.

#include "solvers/rational/power.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/error.h"
#include "solvers/rational/zolotarev.h"

namespace wcg {
namespace {

using Wide = long double;
using Wides = std::vector<Wide>;

/// c0 + (x - x0) / (c1 + (x - x1) / (c2 + ...)), which equals x^power at its nodes.
class ContinuedFraction {
 public:
  ContinuedFraction(Wides nodes, Wide power) : nodes_(std::move(nodes)) {
    for (const Wide x : nodes_) {
      Wide c = std::pow(x, power);
      for (std::size_t k = 0; k < coefficients_.size(); ++k) {
        c = (x - nodes_[k]) / (c - coefficients_[k]);
      }
      coefficients_.push_back(c);
    }
  }

  /// The numerator and the denominator.
  std::pair<Wide, Wide> operator()(Wide x) const {
    std::pair<Wide, Wide> tail{coefficients_.back(), 1};
    for (auto k = std::ssize(nodes_) - 2; k >= 0; --k) {
      tail = {coefficients_[k] * tail.first + (x - nodes_[k]) * tail.second, tail.first};
    }
    return tail;
  }

 private:
  Wides nodes_;
  Wides coefficients_;
};

struct Interpolant {
  ContinuedFraction fraction;
  /// The largest relative error between each node and the next, the ends included.
  Wides peaks;
};

/// `gaps` lie between the nodes, before the map, and add up to 1.
Interpolant interpolate(Wide power, Wide range, const Wides& gaps) {
  const auto map = [range](Wide place) -> Wide {
    return zolotarev_point(static_cast<double>(place), static_cast<double>(1 / range));
  };
  Wides ends(gaps.size());
  std::partial_sum(gaps.begin(), gaps.end(), ends.begin());
  Wides nodes(gaps.size() - 1);
  std::transform(ends.begin(), ends.end() - 1, nodes.begin(), map);
  Interpolant result{{nodes, power}, Wides(gaps.size())};

  constexpr int samples = 8;
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    for (int n = 0; n <= samples; ++n) {
      const Wide x = map(ends[i] - gaps[i] * n / samples);
      const auto [numerator, denominator] = result.fraction(x);
      const Wide error = std::abs(std::pow(x, power) * denominator / numerator - 1);
      if (!(error <= result.peaks[i])) result.peaks[i] = error;
    }
  }
  return result;
}

Interpolant level_peaks(Wide power, Wide range, int degree) {
  constexpr int most_rounds = 100;
  constexpr Wide level = 1.02;
  Wides gaps(2 * degree + 2, 1);
  gaps.front() = gaps.back() = 0.5;
  for (int round = 0;; ++round) {
    const Wide total = std::reduce(gaps.begin(), gaps.end());
    for (Wide& gap : gaps) gap /= total;
    Interpolant result = interpolate(power, range, gaps);
    const auto [lowest, highest] = std::ranges::minmax(result.peaks);
    if (round == most_rounds || !(lowest > 0 && highest > level * lowest)) return result;
    // An error falls exponentially with the density of the nodes, which sets the gain.
    const Wide gain = 1 / (3 + std::abs(std::log(highest)));
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] /= std::pow(result.peaks[i], gain);
  }
}

/// The s in [low, high] at which polynomial(-s) changes sign, rising.
template <typename Polynomial>
Wides negative_roots(const Polynomial& polynomial, Wide low, Wide high) {
  constexpr Wide stride = 1.05;
  const auto sign = [&](Wide s) { return std::signbit(polynomial(-s)); };
  Wides roots;
  while (low < high) {
    Wide below = low;
    Wide above = low *= stride;
    if (sign(below) == sign(above)) continue;
    for (int i = 0; i < 64; ++i) {
      const Wide middle = (below + above) / 2;
      (sign(middle) == sign(below) ? below : above) = middle;
    }
    roots.push_back(below);
  }
  return roots;
}

/// Of factor prod_i (x + above[i]) / (x + below[i]).
PartialFractions expand(Wide factor, const Wides& above, const Wides& below) {
  PartialFractions sum{.constant = static_cast<double>(factor)};
  for (const Wide pole : below) {
    Wide residue = factor;
    for (std::size_t k = 0; k < below.size(); ++k) {
      residue *= (above[k] - pole) / (below[k] == pole ? 1 : below[k] - pole);
    }
    sum.shifts.push_back(static_cast<double>(pole));
    sum.residues.push_back(static_cast<double>(residue));
  }
  return sum;
}

}  // namespace

double PartialFractions::operator()(double x) const {
  double sum = constant;
  for (std::size_t i = 0; i < shifts.size(); ++i) sum += residues[i] / (x + shifts[i]);
  return sum;
}

RationalPower approximate_inverse_power(double power, double low, double high, double error) {
  // On a shorter range one pole more would take the error from too large to below rounding.
  const Wide range = std::max(high / low, 4.0);
  // Zolotarev's error is 4 exp(-(2 degree + 1) pi^2 / log(16 range)), and other powers are close.
  const Wide rate = std::numbers::pi * std::numbers::pi / std::log(16 * range);
  const Wide estimate = std::min<Wide>(std::log(1 / error) / (2 * rate), 100);
  const int first = std::max(1, static_cast<int>(estimate) - 1);
  for (int degree = first; degree < first + 6; ++degree) {
    const Interpolant best = level_peaks(power, range, degree);
    const auto [lowest, highest] = std::ranges::minmax(best.peaks);
    if (!(highest <= error)) continue;
    constexpr Wide reach = 1e7;
    const ContinuedFraction& f = best.fraction;
    Wides poles = negative_roots([&](Wide x) { return f(x).first; }, 1 / reach, reach * range);
    Wides zeros = negative_roots([&](Wide x) { return f(x).second; }, 1 / reach, reach * range);
    if (std::ssize(poles) != degree || std::ssize(zeros) != degree) break;

    Wide factor = std::pow(Wide{low}, -Wide{power}) * f(1).second / f(1).first;
    for (int i = 0; i < degree; ++i) {
      factor *= (1 + poles[i]) / (1 + zeros[i]);
      poles[i] *= low;
      zeros[i] *= low;
    }
    return {expand(factor, zeros, poles), expand(1 / factor, poles, zeros),
            static_cast<double>(highest), static_cast<double>(lowest)};
  }
  throw NumericalError(
      "no rational function comes within {:.0e} of x^-{} from {:.3g} to {:.3g}; use a larger mass",
      error, power, low, high);
}

}  // namespace wcg
