// M^dagger M conserves chirality, and its eigenvalues are the same in both sectors but for the zero
// modes, at mass^2, and as many at the upper end. Each sector is searched by itself, until it has
// shown a mode that is not zero.
//
// The search is for the modes of |1 + V|^2, since M^dagger M = mass^2 + a b |1 + V|^2. So neither
// the mass nor a small rho can make another mode look like a zero one.

#include <algorithm>
#include <cmath>

#include "fermion/low_modes.h"
#include "fermion/overlap/overlap_kernel.h"
#include "fermion/overlap/overlap_operator.h"
#include "measure/spectrum.h"
#include "solvers/eigen/refinement.h"

namespace wcg {
namespace {

// Zero modes are counted from eigenvalues that are at least this exact.
constexpr double coarsest_residual = 1e-7;
constexpr double least_nonzero = 1e-12;
constexpr Action one_plus_v{.kind = ActionKind::overlap, .rho = 1};

class SectorSearch {
 public:
  SectorSearch(const SolvePlan& plan, double tolerance)
      : kernel_(plan), tolerance_(std::min(tolerance, coarsest_residual)) {}

  /// On the host.
  Modes lowest(Chirality sector, int count) {
    const SolvePlan& plan = kernel_.plan();
    const ModeGoal goal{count, tolerance_ / 2, 4.0};
    Placed precise(*this, plan.precise, sector);
    const FermionOperator* device = rough_level(plan);
    Modes modes = device != nullptr ? refined_modes(Placed(*this, *device, sector).square.problem(),
                                                    precise.square.problem(), goal)
                                    : lowest_modes(precise.square.problem(), goal);
    if (plan.precise.runs_like(plan.host)) return modes;
    Placed host(*this, plan.host, sector);
    modes.vectors = host.overlap.space().copies_of(modes.vectors);
    measure(host.square.problem(), modes);
    return modes;
  }

  int zero_modes(const Modes& modes) const {
    const double limit = std::max(tolerance_, least_nonzero);
    return static_cast<int>(std::ranges::upper_bound(modes.values, limit) - modes.values.begin());
  }

 private:
  struct Placed {
    Placed(SectorSearch& search, const FermionOperator& where, Chirality sector)
        : overlap(search.kernel_.sign(where), one_plus_v),
          square(overlap, sector, 0.02 * search.tolerance_) {}
    OverlapOperator overlap;
    ChiralSquare square;
  };

  OverlapKernel kernel_;
  double tolerance_;
};

}  // namespace

Spectrum overlap_spectrum(const SolvePlan& plan, int count, double tolerance) {
  const double mass2 = plan.action().mass * plan.action().mass;
  const double ab = plan.action().rho * plan.action().rho - mass2 / 4;
  SectorSearch search(plan, tolerance / std::max(ab, 1.0));
  Spectrum spectrum{QuarkField(plan.geometry(), 4, count)};
  std::array<Modes, 2> sectors;
  std::array<int, 2> zeros{};
  // Modes other than zero come in pairs, so each sector needs half of those that are wanted.
  const auto needed = [&](int s) {
    return zeros[s] + std::max((count - zeros[0] - zeros[1] + 1) / 2, 1);
  };
  for (const int s : {0, 1}) {
    for (int asked = needed(s); std::ssize(sectors[s].values) < needed(s);) {
      sectors[s] = search.lowest(both_sectors[s], asked);
      spectrum.applications += sectors[s].applications;
      zeros[s] = search.zero_modes(sectors[s]);
      asked = zeros[s] == asked ? std::max(2 * asked, needed(s)) : needed(s);
    }
  }
  spectrum.zero_modes = {zeros[0], zeros[1]};

  std::array<std::size_t, 2> taken{};
  const auto next_value = [&](int s) {
    return taken[s] < sectors[s].values.size() ? sectors[s].values[taken[s]] : HUGE_VAL;
  };
  for (int n = 0; n < count; ++n) {
    const int s = next_value(1) < next_value(0) ? 1 : 0;
    const std::size_t i = taken[s]++;
    spectrum.vectors.assign(n, QuarkField::of(*sectors[s].vectors[i]));
    spectrum.eigenvalues.push_back(mass2 + ab * sectors[s].values[i]);
    spectrum.residuals.push_back(ab * sectors[s].residuals[i]);
    spectrum.chiralities.push_back(1 - 2 * s);
  }
  return spectrum;
}

}  // namespace wcg
