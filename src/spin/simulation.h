#pragma once

#include <functional>

#include "analysis/statistics.h"
#include "spin/spin_system.h"

namespace wcg::spin {

/// With e and m the energy and the length of the moment per site, and N sites.
struct Thermodynamics {
  double temperature;
  Estimate energy;
  Estimate magnetization;
  /// N (<m^2> - <m>^2) / T
  Estimate susceptibility;
  /// 1 - <m^4> / (3 <m^2>^2)
  Estimate binder;
  /// N (<e^2> - <e>^2) / T^2
  Estimate specific_heat;
  /// In sweeps: the longer of those of e and m.
  double autocorrelation_time;
  /// Whether the run is long enough for its errors to be trusted.
  bool long_enough;
};

Thermodynamics analyse(const std::vector<Totals>& history, Index sites, double temperature);

struct Schedule {
  Index thermalize = 1000;
  Index sweeps = 10000;
};

/// Runs a system at one temperature after another, each with fresh random numbers.
class Simulation {
 public:
  Simulation(SpinSystem& system, const Schedule& schedule) : system_(system), schedule_(schedule) {}

  /// Starts from `spins`, and measures after every sweep that follows thermalization. `report`
  /// hears the fraction that is done.
  Thermodynamics run(const std::vector<Spin>& spins, double temperature,
                     const std::function<void(double)>& report = {});

  /// Of all runs so far, measurements included. The first sweep compiles shaders and is left out.
  double updates_per_second() const { return timed_updates_ / seconds_; }

 private:
  SpinSystem& system_;
  Schedule schedule_;
  Index sweeps_done_ = 0;
  double timed_updates_ = 0;
  double seconds_ = 0;
};

}  // namespace wcg::spin
