#include "solvers/head_start.h"

#include <array>
#include <cmath>

#include "core/log.h"
#include "core/progress.h"

namespace wcg {
namespace {

// How far the true residual of a light shift follows its recurrence in single precision.
constexpr double single_reach = 1e-6;

}  // namespace

bool HeadStart::is_needed_for(double target) { return target < single_reach; }

MultiShiftCg& HeadStart::run(Correction& correction, const std::vector<double>& shifts,
                             double target, Index max_iterations, SolveResult& tally) {
  const KrylovSystem system = system_.view();
  const double source = correction.scaled_source_norm();
  const double handover = target / single_reach;
  Progress progress("solving in double precision");
  system.backend.apply({.result = &system.increment});
  krylov_.set_shifts(shifts, target * source);
  krylov_.restart(correction.replace_residual(system));
  tally.history.push_back({tally.iterations, 1, true});

  constexpr auto stride = static_cast<Index>(MultiShiftCg::stride);
  for (double slowest = 1; slowest > handover && tally.iterations + stride <= max_iterations;) {
    std::array<Sums, stride> residuals;
    for (Sums& residual : residuals) residual = krylov_.step();
    tally.flops += stride * krylov_.flops_per_step();
    for (const Sums residual : residuals) {
      const double norm = std::sqrt(system.backend.values(residual).norm2);
      tally.history.push_back({++tally.iterations, norm / source, false});
    }
    slowest = krylov_.slowest_residual() / source;
    progress.update(std::log(slowest) / std::log(handover));
  }
  krylov_.flush();
  correction.absorb_increment(system);
  ++tally.corrections;
  log::debug("{} iterations in double precision gave the masses a head start", tally.iterations);
  return krylov_;
}

}  // namespace wcg
