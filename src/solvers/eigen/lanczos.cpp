// A Krylov space holds one vector of each eigenspace. So converged pairs are locked, and the search
// starts again from new noise in their complement, until that turns up nothing lower.

#include "solvers/eigen/lanczos.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/error.h"
#include "core/log.h"
#include "core/progress.h"
#include "solvers/eigen/lanczos_basis.h"

namespace wcg {
namespace {

// A lower mode could hide behind a Ritz pair whose residual is this much of its distance from the
// locked ones only if the noise held this little of it, which happens once in a million.
constexpr double settled_residual = 1e-3;

int basis_size_for(int count) { return 2 * count + 24; }
int margin_for(int count) { return 3 + count / 4; }

Index dimension_of(const Eigenproblem& problem) {
  const FieldType& type = problem.space.type();
  return problem.space.backend().geometry().lattice_volume() / 2 * type.parts() *
         type.components() / (problem.sector == Chirality::both ? 1 : 2);
}

class ModeSearch {
 public:
  ModeSearch(const Eigenproblem& problem, const ModeGoal& goal)
      : problem_(problem),
        basis_(problem),
        count_(goal.count),
        restarts_left_(goal.most_restarts),
        basis_size_(static_cast<int>(
            std::min<Index>(basis_size_for(count_), dimension_of(problem) - count_ - 2))),
        tolerance_(problem.space.type().precision() == Precision::double_ ? 4e-15 : 3e-7) {
    if (goal.unfiltered_upper) filter_ = {0, *goal.unfiltered_upper, 1};
    basis_.start(filter_, {});
    if (!goal.unfiltered_upper) sharpen_filter();
    tolerance_ = std::max(tolerance_, goal.tolerance / filter_.upper);
  }

  Modes run() {
    while (lock_next()) {
      FieldList excluded;
      for (const auto& pair : locked_) excluded.push_back(pair.second.get());
      basis_.start(filter_, excluded);
    }
    Modes modes{.upper = filter_.upper, .applications = basis_.applications()};
    for (auto& pair : locked_) modes.vectors.push_back(std::move(pair.second));
    measure(problem_, modes);
    log::debug("{} modes from {:.3e} to {:.3e}: degree {}, {} applications, residuals to {:.1e}",
               count_, modes.values.front(), modes.values.back(), filter_.degree,
               modes.applications, std::ranges::max(modes.residuals));
    return modes;
  }

 private:
  RitzPairs fill() {
    while (basis_.size() < basis_size_) basis_.grow();
    return basis_.ritz_pairs();
  }

  /// Ritz values bound the eigenvalues from above, so each round may lower the cut to them.
  void sharpen_filter() {
    RitzPairs ritz = fill();
    const double spread = ritz.values.back() - ritz.values.front();
    const double upper = ritz.values.back() + ritz.residuals.back() + 0.02 * spread +
                         1e-3 * std::abs(ritz.values.back());
    const int reach = std::min(count_ + margin_for(count_), basis_size_);
    for (bool first = true;; first = false) {
      const auto eigenvalue = [&](int n) { return filter_.inverse(ritz.values[n - 1]); };
      const auto sharper =
          ChebyshevFilter::separating(eigenvalue(1), eigenvalue(count_), eigenvalue(reach), upper);
      const bool nearly_there =
          ritz.residuals[count_ - 1] < settled_residual && ritz.values[count_ - 1] < -2;
      if (!first && (nearly_there || sharper.degree < 1.3 * filter_.degree)) return;

      std::vector<Complex> weights(basis_size_);
      for (int n = 0; n < reach; ++n) {
        for (int i = 0; i < basis_size_; ++i) weights[i] += ritz.vectors[n][i];
      }
      filter_ = sharper;
      basis_.start(filter_, {}, basis_.combination(weights).get());
      ritz = fill();
    }
  }

  double allowed(double value) const {
    return tolerance_ * filter_.noise_gain() * std::max(1.0, std::abs(value));
  }

  /// How many Ritz pairs belong among the lowest, beside those that are locked. Ties stay out.
  int wanted(const RitzPairs& ritz) const {
    int taken = 0;
    for (const double value : ritz.values) {
      const double tie = 10 * allowed(value) * filter_.degree;
      if (taken + std::distance(locked_.begin(), locked_.upper_bound(value + tie)) >= count_) break;
      ++taken;
    }
    return taken;
  }

  bool is_finished(const RitzPairs& ritz) {
    const int count = wanted(ritz);
    if (std::ssize(locked_) + count < count_) return false;
    double excess = 0;
    for (int i = 0; i < count; ++i) {
      excess = std::max(excess, ritz.residuals[i] / allowed(ritz.values[i]));
    }
    if (count > 0) {
      progress_.update(1 - std::log(std::max(excess, 1.0)) / -std::log(tolerance_));
      return excess <= 1;
    }
    const double distance = ritz.values[0] - locked_.rbegin()->first;
    return ritz.residuals[0] <= std::max(settled_residual * distance, allowed(ritz.values[0]));
  }

  RitzPairs converge() {
    // The dense problem must stay cheap beside the steps between two looks at it.
    const int steps_per_look = 2 + basis_size_ / 16;
    for (int restarts = 0; restarts_left_ > 0;) {
      for (int step = 0; step < steps_per_look && basis_.size() < basis_size_; ++step)
        basis_.grow();
      RitzPairs ritz = basis_.ritz_pairs();
      if (is_finished(ritz)) return ritz;
      if (basis_.size() < basis_size_) continue;
      --restarts_left_;
      // A cluster that the wanted pairs end in converges only if all of it is kept.
      const int kept = wanted(ritz) + margin_for(count_) + restarts++ / 2;
      basis_.shrink(ritz, std::min(kept, basis_size_ * 3 / 4));
    }
    throw NumericalError(
        "the lowest {} eigenvalues did not converge; they may end inside a tight "
        "cluster, so ask for more or for fewer",
        count_);
  }

  /// Returns whether there was anything to lock.
  bool lock_next() {
    const RitzPairs ritz = converge();
    const int count = wanted(ritz);
    for (int i = 0; i < count; ++i) {
      locked_.emplace(ritz.values[i], basis_.combination(ritz.vectors[i]));
      if (std::ssize(locked_) > count_) locked_.erase(std::prev(locked_.end()));
    }
    return count > 0;
  }

  Eigenproblem problem_;
  LanczosBasis basis_;
  int count_;
  int restarts_left_;
  int basis_size_;
  /// Relative to the largest eigenvalue.
  double tolerance_;
  ChebyshevFilter filter_;
  /// By the eigenvalue of the filtered matrix.
  std::multimap<double, std::unique_ptr<Field>> locked_;
  Progress progress_{"finding low modes"};
};

}  // namespace

int room_for_modes(const Eigenproblem& problem) {
  return static_cast<int>(
      std::min<Index>(dimension_of(problem) / 4, std::numeric_limits<int>::max()));
}

Modes lowest_modes(const Eigenproblem& problem, const ModeGoal& goal) {
  if (goal.count > room_for_modes(problem)) {
    throw InputError("{} modes are too many for so small a lattice; ask for {} at most", goal.count,
                     room_for_modes(problem));
  }
  return ModeSearch(problem, goal).run();
}

// The lowest mode of upper - A is the highest of A.
double highest_eigenvalue(const Eigenproblem& problem, double upper, double tolerance) {
  FunctionOperator reflected(problem.matrix.traits(),
                             [&](const Field& in, Update update, bool /*adjoint*/) {
                               update.factor = -update.factor;
                               return problem.matrix.apply(in, with_shift(update, -upper, in));
                             });
  return upper - lowest_modes({problem.space, reflected, problem.sector}, {1, tolerance}).values[0];
}

double rough_highest_eigenvalue(const Eigenproblem& problem, const Field& start) {
  LanczosBasis basis(problem);
  basis.start({}, {}, &start);
  while (basis.size() < 16) basis.grow();
  return basis.ritz_pairs().values.back();
}

}  // namespace wcg
