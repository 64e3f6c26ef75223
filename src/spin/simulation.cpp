#include "spin/simulation.h"

#include "analysis/time_series.h"
#include "core/stopwatch.h"

namespace wcg::spin {

Thermodynamics analyse(const std::vector<Totals>& history, Index sites, double temperature) {
  const auto n = static_cast<double>(sites);
  std::vector<double> energies;
  std::vector<double> moments;
  std::vector<Sample> samples;
  for (const Totals& totals : history) {
    const double e = energies.emplace_back(totals.energy / n);
    const double m = moments.emplace_back(std::hypot(totals.moment.x, totals.moment.y) / n);
    samples.push_back({e, e * e, m, m * m, m * m * m * m});
  }
  const auto derive = [&](const Sample& mean) -> std::vector<double> {
    const double e = mean[0];
    const double m = mean[2];
    const double m2 = mean[3];
    return {e, m, n * (m2 - m * m) / temperature, 1 - mean[4] / (3 * m2 * m2),
            n * (mean[1] - e * e) / (temperature * temperature)};
  };
  const double time = std::max(autocorrelation_time(energies), autocorrelation_time(moments));
  const Binning binning = choose_binning(history.size(), time);
  const std::vector<Estimate> found = jackknife(samples, derive, binning.size);
  return {temperature, found[0], found[1], found[2], found[3], found[4], time, binning.sufficient};
}

Thermodynamics Simulation::run(const std::vector<Spin>& spins, double temperature,
                               const std::function<void(double)>& report) {
  constexpr Index sweeps_per_batch = 128;
  const Bath bath(temperature);
  const Index total = schedule_.thermalize + schedule_.sweeps;
  system_.set_spins(spins);
  std::vector<Totals> history;
  while (std::ssize(history) < total) {
    const bool warming_up = sweeps_done_ == 0 && total > 1;
    const Index batch = warming_up ? 1 : std::min(sweeps_per_batch, total - std::ssize(history));
    const WorkClock clock;
    for (Index i = 0; i < batch; ++i) {
      system_.sweep(bath, sweeps_done_++);
      system_.measure();
    }
    for (const Totals& totals : system_.take_measurements()) history.push_back(totals);
    if (!warming_up) {
      seconds_ += clock.seconds();
      timed_updates_ += static_cast<double>(batch * std::ssize(spins));
    }
    if (report) report(static_cast<double>(history.size()) / static_cast<double>(total));
  }
  history.erase(history.begin(), history.begin() + schedule_.thermalize);
  return analyse(history, std::ssize(spins), temperature);
}

}  // namespace wcg::spin
