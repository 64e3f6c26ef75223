#include "solvers/reliable_updates.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/log.h"

namespace wcg {
namespace {

// By precision: what rounding adds to the residual grows as this times the square of the steps.
constexpr std::array drift_per_square_step{1e-5, 1e-6, 1e-18};
// An update through the host costs tens of steps, so it is put off by this factor. Half precision
// has no digits to spare for that.
constexpr double transfer_delay = 4;
constexpr double shallowest_fall = 0.1;

constexpr double tolerated_gap = 2;
constexpr double plateau_gap = 0.1;
constexpr int tolerated_idle_updates = 2;
// The last steps aim below the target, so that the true residual is not just above it; and well
// below once rounding has been seen to make up much of the target.
constexpr double usual_aim = 0.98;
constexpr double aim_near_rounding = 0.25;

/// The share of the last true residual at which an update is due.
double fall_after(double steps, Precision precision) {
  const double drift = drift_per_square_step[static_cast<int>(precision)];
  return std::min(drift * std::max(steps * steps, 1.0), shallowest_fall);
}

double delay_for(const Field& residual, const Field& x) {
  const bool is_half = residual.type().precision() == Precision::half;
  return is_half || x.backend().can_reach(residual) ? 1 : transfer_delay;
}

}  // namespace

// With |b| near 2^20, the squares of both the first residual and the last fit in a float. A power
// of two rounds nothing.
double ReliableUpdates::scale_for(double source_norm) {
  return std::ldexp(1.0, std::min(20 - std::ilogb(source_norm), 1000));
}

Ending ReliableUpdates::iterate(Krylov& krylov, const Field& b, Field& x, const Goal& goal,
                                const Descent::Review& review, SolveResult& tally) {
  const double scale = scale_for(*goal.source_norm);
  const double source = scale * *goal.source_norm;
  const double target = goal.tolerance;
  const Precision precision = krylov.residual().type().precision();
  const double delay = delay_for(krylov.residual(), x);
  Descent descent(krylov, source, goal, tally);
  descent.set_review(review);
  krylov.begin(source, 0.9 * target * source);
  Sums norm = replace_residual(krylov, b, x, scale);
  double verified = descent.note(norm, true);
  descent.restart(norm);

  for (int idle_updates = 0; std::isfinite(verified) && verified > target;) {
    const double aim = (idle_updates == 0 ? usual_aim : aim_near_rounding) * target;
    const std::optional<Ending> setback = descent.descend([&](Index steps) {
      const double due = fall_after(static_cast<double>(steps) / delay, precision) * verified;
      return due > target ? due : aim;
    });
    const double expected = descent.residual();
    const bool on_plateau = setback == Ending::stalled && krylov.gains_on_plateaus();
    // What a failing method added is kept only if it helps.
    if (!(expected < verified) && !on_plateau) return setback.value_or(Ending::stalled);

    absorb_increment(krylov, x, scale);
    norm = replace_residual(krylov, b, x, scale);
    const double before = std::exchange(verified, descent.note(norm, true));
    ++tally.corrections;
    log::debug("iteration {}: true residual {:.3e}", tally.iterations, verified);
    if (verified <= target) break;
    if (on_plateau && std::abs(verified - expected) < plateau_gap * expected) {
      descent.resume_from_plateau(norm);
      continue;
    }
    if (setback) return *setback;

    // Where rounding has swallowed steps that should have reached the target, the search direction
    // counts on them, and would jam.
    const bool idle = verified > before / 2;
    if (verified <= tolerated_gap * expected && !(idle && expected <= target)) {
      krylov.resume(norm);
    } else if (idle && ++idle_updates == tolerated_idle_updates) {
      return Ending::stalled;
    } else {
      descent.restart(norm);
    }
  }
  return std::isfinite(verified) ? Ending::converged : Ending::not_finite;
}

void ReliableUpdates::rehearse(Krylov& krylov, const Field& b, Field& x) {
  // A scale of 1 would get kernels of its own.
  constexpr double scale = 2;
  krylov.rehearse(replace_residual(krylov, b, x, scale));
  absorb_increment(krylov, x, scale);
}

void ReliableUpdates::absorb_increment(Krylov& krylov, Field& x, double scale) {
  krylov.flush();
  Field* const unknowns = &system_.unknowns(x);
  Field* const increment = &krylov.increment();
  if (x.backend().can_reach(*increment)) {
    x.backend().apply(
        {.result = increment, .accumulator = unknowns, .increments = {{1 / scale, increment}}});
    return;
  }
  copy(*increment, staging(x));
  krylov.backend().apply({.result = increment});
  x.backend().apply({.result = unknowns, .terms = {{1.0, unknowns}, {1 / scale, &staging(x)}}});
}

Sums ReliableUpdates::replace_residual(Krylov& krylov, const Field& b, Field& x, double scale) {
  Field* const r = &krylov.residual();
  const bool reachable = x.backend().can_reach(*r);
  Sums norm = system_.true_residual(b, x, scale, reachable ? *r : staging(x));
  if (&krylov.backend() == &x.backend()) return norm;
  if (!reachable) copy(staging(x), *r);
  // The method's shaders find only the sums of their own back end.
  return krylov.backend().apply({.result = r, .terms = {{1.0, r}}, .norm2 = true});
}

Field& ReliableUpdates::staging(Field& x) {
  if (!staging_ || &staging_->backend() != &x.backend())
    staging_ = x.backend().make_field(system_.unknowns(x).type());
  return *staging_;
}

}  // namespace wcg
