#include "analysis/static_potential.h"

#include <Eigen/LU>

#include <cmath>
#include <limits>

#include "analysis/time_series.h"

namespace wcg {
namespace {

constexpr double sommer_force = 1.65;
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

std::vector<Sample> flattened(const std::vector<WilsonLoops>& ensemble) {
  std::vector<Sample> samples;
  for (const WilsonLoops& loops : ensemble) {
    Sample& sample = samples.emplace_back();
    for (const std::vector<double>& row : loops)
      sample.insert(sample.end(), row.begin(), row.end());
  }
  return samples;
}

std::vector<std::vector<Estimate>> in_rows(const std::vector<Estimate>& flat, Index rows) {
  const Index length = std::ssize(flat) / rows;
  std::vector<std::vector<Estimate>> table(rows);
  for (Index row = 0; row < rows; ++row)
    table[row].assign(flat.begin() + row * length, flat.begin() + (row + 1) * length);
  return table;
}

/// The factors of the functions `basis` that fit value(x) best on a range, with those errors.
template <int size, typename Basis, typename Value, typename Error>
Eigen::Vector<double, size> linear_fit(const FitRange& range, const Basis& basis,
                                       const Value& value, const Error& error) {
  Eigen::Matrix<double, size, size> normal = Eigen::Matrix<double, size, size>::Zero();
  Eigen::Vector<double, size> right = Eigen::Vector<double, size>::Zero();
  for (int x = range.first; x <= range.last; ++x) {
    const Eigen::Vector<double, size> row = basis(x) / error(x);
    normal += row * row.transpose();
    right += row * value(x) / error(x);
  }
  return normal.inverse() * right;
}

/// One field, or copies of it, has none that could serve as a weight.
bool has_error(const Estimate& estimate) {
  return estimate.error > 1e-12 * std::abs(estimate.value);
}

/// As far out as the potential is more than noise. The first distance feels the lattice most.
FitRange usable_distances(const std::vector<Estimate>& potential, bool has_errors) {
  const auto is_noise = [&](const Estimate& v) {
    return std::isnan(v.value) || (has_errors && !(v.error < std::abs(v.value) / 4));
  };
  const auto last = static_cast<int>(std::ranges::find_if(potential, is_noise) - potential.begin());
  return {last > 3 ? 2 : 1, last};
}

}  // namespace

FitRange usual_loop_times(int size) {
  const int first = std::min(size / 2, 3);
  return {first, std::min(size, first + 2)};
}

std::vector<std::vector<Estimate>> mean_loops(const std::vector<WilsonLoops>& ensemble,
                                              BinSize bin_size) {
  return in_rows(jackknife_means(flattened(ensemble), bin_size), std::ssize(ensemble.front()));
}

StaticPotential static_potential(const std::vector<WilsonLoops>& ensemble, const FitRange& times,
                                 BinSize bin_size) {
  const int size = static_cast<int>(ensemble.front().size());
  const std::vector<Sample> samples = flattened(ensemble);
  const std::vector<Estimate> loops = jackknife_means(samples, bin_size.value_or(1));
  const bool has_errors = std::ranges::all_of(loops, has_error);
  const auto log_loop = [size](const Sample& means, int r, int t) {
    return t == 0 ? 0 : std::log(means[(r - 1) * size + t - 1]);
  };

  const auto effective = [&](const Sample& means) {
    std::vector<double> ratios;
    for (int r = 1; r <= size; ++r) {
      for (int t = 1; t < size; ++t)
        ratios.push_back(log_loop(means, r, t) - log_loop(means, r, t + 1));
    }
    return ratios;
  };
  const auto slopes = [&](const Sample& means) {
    std::vector<double> potential(size);
    for (int r = 1; r <= size; ++r) {
      const auto error = [&](int t) {
        const Estimate& loop = loops[(r - 1) * size + std::max(t, 1) - 1];
        return has_errors ? loop.error / loop.value : 1;
      };
      potential[r - 1] = linear_fit<2>(
          times, [](int t) { return Eigen::Vector2d(-t, 1); },
          [&](int t) { return log_loop(means, r, t); }, error)[0];
    }
    return potential;
  };
  const std::vector<Estimate> potential = jackknife(samples, slopes, bin_size);

  const FitRange distances = usable_distances(potential, has_errors);
  const auto cornell = [&](const Sample& means) -> std::vector<double> {
    if (distances.size() < 3) return {no_value, no_value, no_value, no_value};
    const std::vector<double> values = slopes(means);
    const Eigen::Vector3d best = linear_fit<3>(
        distances, [](int r) { return Eigen::Vector3d(1, -1.0 / r, r); },
        [&](int r) { return values[r - 1]; },
        [&](int r) { return has_errors ? potential[r - 1].error : 1; });
    return {best[0], best[1], best[2], std::sqrt((sommer_force - best[1]) / best[2])};
  };
  std::vector<Estimate> fitted = jackknife(samples, cornell, bin_size);
  if (!(fitted[3].value <= distances.last)) fitted[3] = {no_value, no_value};

  std::vector<double> series(samples.size());
  std::ranges::transform(ensemble, series.begin(), [&](const WilsonLoops& field) {
    return field[(size - 1) / 2][(times.first + times.last - 1) / 2];
  });
  return {in_rows(jackknife(samples, effective, bin_size), size),
          times,
          potential,
          {distances, fitted[0], fitted[1], fitted[2], fitted[3]},
          significant_autocorrelation_time(series)};
}

}  // namespace wcg
