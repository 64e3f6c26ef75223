#include "solvers/reliable_updates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/log.h"
#include "core/progress.h"

namespace wcg {
namespace {

struct PrecisionLimits {
  /// The most that the residual may fall between two corrections.
  double fall;
  /// The same for a positive matrix, whose condition number is the square of the operator's.
  double positive_fall;
  /// The same for a long leg, after which a larger correction would upset the Krylov space.
  double long_fall;
  /// A residual that grows by more than this has diverged.
  double growth;
};

constexpr std::array<PrecisionLimits, 3> limits_by_precision{
    {{1e-2, 1e-1, 1e-1, 1e3}, {1e-4, 1e-4, 1e-2, 1e4}, {1e-12, 1e-12, 1e-12, 1e7}}};
constexpr double longest_burst = 16;
// Over this few steps rounding has little time to grow, and a correction would be much of the cost.
constexpr int short_leg = 12;
constexpr double short_leg_fall = 1e-3;
// A leg that was predicted to be short and has taken more steps than this gets the usual fall.
constexpr int overrun_leg = 2 * short_leg;
// This many steps on a positive matrix tell of a condition number that magnifies rounding.
constexpr Index long_positive_leg = 64;
constexpr Index steps_to_tell_pace = 12;
// A checkpoint on the way need not be hit exactly, and a miss by this factor is not worth a wait.
constexpr double checkpoint_slack = 2;
constexpr double longest_blind_burst = 4;
// A true residual this much above the recurrence's no longer fits the search direction.
constexpr double tolerated_gap = 2;
constexpr int tolerated_idle_corrections = 2;
// The last leg aims below the target, so that the true residual is not just above it; and well
// below once rounding has been seen to make up much of the target.
constexpr double usual_aim = 0.98;
constexpr double aim_near_rounding = 0.25;

class ReliableUpdates {
 public:
  ReliableUpdates(Krylov& krylov, const KrylovSystem& system, Correction& correction, double target,
                  Index max_iterations, SolveResult& tally)
      : krylov_(krylov),
        system_(system),
        correction_(correction),
        limits_(limits_by_precision[static_cast<int>(system.residual.shape().precision)]),
        target_(target),
        max_iterations_(max_iterations),
        tally_(tally) {}

  Ending run(Opening opening) {
    system_.backend.apply({.result = &system_.increment});
    if (opening == Opening::restart) {
      krylov_.restart(verify());
    } else {
      krylov_.resume(verify());
    }
    first_ = lowest_ = latest_;
    while (std::isfinite(latest_.residual) && latest_.residual > target_) {
      const double verified = latest_.residual;
      const std::optional<Ending> setback = descend_to(next_checkpoint());
      const double expected = latest_.residual;
      // What a failing solver added is kept only if it helps.
      if (!(expected < verified)) return setback.value_or(Ending::stalled);

      krylov_.flush();
      correction_.absorb_increment(system_);
      const Sums residual = verify();
      ++tally_.corrections;
      if (setback && latest_.residual > target_) return *setback;
      const bool idle = latest_.residual > verified / 2 && latest_.residual > target_;
      // Rounding has swallowed steps that should have reached the target. The search direction
      // counts on them, and would jam.
      const bool swallowed = idle && expected <= target_;
      if (latest_.residual <= tolerated_gap * expected && !swallowed) {
        krylov_.resume(residual);
        continue;
      }
      if (idle && ++idle_corrections_ == tolerated_idle_corrections) return Ending::stalled;
      krylov_.restart(residual);
      lowest_ = latest_;
    }
    return std::isfinite(latest_.residual) ? Ending::converged : Ending::not_finite;
  }

 private:
  void record(Sums sums, Index iteration, bool corrected) {
    const double norm = std::sqrt(system_.backend.values(sums).norm2);
    latest_ = {iteration, norm / correction_.scaled_source_norm(), corrected};
    tally_.history.push_back(latest_);
    if (latest_.residual < lowest_.residual) lowest_ = latest_;
  }

  Sums verify() {
    const Sums residual = correction_.replace_residual(system_);
    record(residual, tally_.iterations, true);
    log::debug("iteration {}: true residual {:.3e}", tally_.iterations, latest_.residual);
    return residual;
  }

  double usual_fall() const {
    return system_.matrix.is_positive() ? limits_.positive_fall : limits_.fall;
  }

  /// Divides the way to the target into the fewest equal legs that the precision allows.
  double next_checkpoint() const {
    const double remaining = target_ / latest_.residual;
    double fall = usual_fall();
    if (latest_.residual < first_.residual &&
        predicted_steps(short_leg_fall * latest_.residual) < short_leg) {
      fall = std::min(fall, short_leg_fall);
    }
    const double legs = std::ceil(std::log(checkpoint_slack * remaining) / std::log(fall));
    if (legs > 1) return latest_.residual * std::pow(remaining, 1 / legs);
    return (idle_corrections_ == 0 ? usual_aim : aim_near_rounding) * target_;
  }

  /// Iterations from the last residual read to `checkpoint`, at the mean rate so far.
  double predicted_steps(double checkpoint) const {
    const double gained = std::log(first_.residual / latest_.residual);
    const auto steps = static_cast<double>(latest_.iteration - first_.iteration);
    const double remaining = std::log(latest_.residual / checkpoint);
    return gained > 0 ? steps * remaining / gained : steps;
  }

  double steps_per_digit() const {
    const Index steps = latest_.iteration - first_.iteration;
    if (steps < steps_to_tell_pace) return 0;
    return static_cast<double>(steps) / std::log10(first_.residual / lowest_.residual);
  }

  /// Ends the leg from `start` sooner once it has overrun, and again once it is long.
  double revised_checkpoint(double checkpoint, const ResidualPoint& start) const {
    const Index steps = tally_.iterations - start.iteration;
    if (steps <= overrun_leg) return checkpoint;
    const bool is_long =
        krylov_.is_fragile() || (system_.matrix.is_positive() && steps >= long_positive_leg);
    const bool shortens = is_long && !correction_.needs_transfers(system_);
    const double sooner = (shortens ? limits_.long_fall : usual_fall()) * start.residual;
    // A checkpoint that is nearly as soon is not worth the extra leg.
    return sooner > 2 * checkpoint_slack * checkpoint ? sooner : checkpoint;
  }

  std::optional<Ending> find_setback() const {
    if (!std::isfinite(latest_.residual)) {
      // After steps that went well, it is an overflow.
      return lowest_.iteration > first_.iteration ? Ending::diverged : Ending::not_finite;
    }
    if (latest_.residual > limits_.growth * lowest_.residual) return Ending::diverged;
    const Index patience = krylov_.patience() + lowest_.iteration - first_.iteration;
    if (latest_.iteration - lowest_.iteration > patience) return Ending::stalled;
    if (latest_.iteration >= max_iterations_) return Ending::iteration_limit;
    return std::nullopt;
  }

  /// Far from the checkpoint, a burst of steps is queued before the residuals of the last one are
  /// read, so the device never waits for the host. The schedule depends on the residuals alone,
  /// never on timing, which keeps results reproducible.
  std::optional<Ending> descend_to(double checkpoint) {
    const ResidualPoint start = latest_;
    std::vector<Sums> unread;
    while (true) {
      const std::optional<Ending> setback = find_setback();
      checkpoint = revised_checkpoint(checkpoint, start);
      const double slack = checkpoint > target_ && unread.empty() ? checkpoint_slack : 1;
      const bool go_on = !setback && latest_.residual > slack * checkpoint;
      if (!go_on && unread.empty()) return setback;

      std::vector<Sums> burst;
      if (go_on) burst = queue_steps(burst_length(checkpoint, std::ssize(unread)));
      for (const Sums sums : std::exchange(unread, burst))
        record(sums, latest_.iteration + 1, false);
      progress_.update(std::log(lowest_.residual) / std::log(target_));
    }
  }

  Index burst_length(double checkpoint, Index unread) const {
    const double ahead = predicted_steps(checkpoint) - static_cast<double>(unread);
    // Steps beyond the target are wasted, while those beyond a checkpoint are not.
    const double blind =
        checkpoint > target_ ? std::min(std::round(ahead), longest_blind_burst) : 0;
    const auto wanted = static_cast<Index>(std::min(std::max(ahead / 2, blind), longest_burst));
    return std::min(std::max<Index>(wanted, unread == 0 ? 1 : 0),
                    max_iterations_ - tally_.iterations);
  }

  std::vector<Sums> queue_steps(Index count) {
    krylov_.note_pace(steps_per_digit());
    std::vector<Sums> residuals;
    for (Index i = 0; i < count; ++i) {
      residuals.push_back(krylov_.step());
      tally_.flops += krylov_.flops_per_step();
    }
    tally_.iterations += count;
    system_.backend.submit();
    return residuals;
  }

  Krylov& krylov_;
  const KrylovSystem& system_;
  Correction& correction_;
  PrecisionLimits limits_;
  double target_;
  Index max_iterations_;
  SolveResult& tally_;
  Progress progress_{"solving"};
  int idle_corrections_ = 0;
  ResidualPoint first_{};
  ResidualPoint lowest_{};
  ResidualPoint latest_{};
};

}  // namespace

Ending iterate_reliably(Krylov& krylov, const KrylovSystem& system, Correction& correction,
                        double target, Index max_iterations, SolveResult& tally, Opening opening) {
  return ReliableUpdates(krylov, system, correction, target, max_iterations, tally).run(opening);
}

}  // namespace wcg
