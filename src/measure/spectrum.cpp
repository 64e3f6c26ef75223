#include "measure/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solvers/eigen/placed_modes.h"
#include "solvers/overlap/kernel_modes.h"

namespace wcg {
namespace {

/// Of `scale` times a matrix whose modes the host has measured.
Spectrum listed(Backend& host, const Modes& modes, double scale = 1) {
  std::vector<int> order(modes.vectors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return std::abs(modes.values[i]); });
  Spectrum spectrum{
      QuarkField(host.geometry(), modes.vectors[0]->shape().spins, static_cast<int>(order.size()))};
  for (int n = 0; n < std::ssize(order); ++n) {
    spectrum.vectors.assign(n, download_whole(host, *modes.vectors[order[n]]));
    spectrum.eigenvalues.push_back(scale * modes.values[order[n]]);
    spectrum.residuals.push_back(scale * modes.residuals[order[n]]);
  }
  spectrum.applications = modes.applications;
  return spectrum;
}

}  // namespace

Spectrum normal_spectrum(const SolvePlan& plan, const DiracData& data, int count,
                         double tolerance) {
  if (data.action.is_overlap()) return overlap_spectrum(plan, data, count, tolerance);
  Modes modes = lowest_normal_modes(plan, data, {count, tolerance / 2});
  WholeNormal on_host({plan.host}, data);
  modes.vectors = on_host.space.fetch_all(*plan.precise.backend, modes.vectors);
  measure(on_host.problem(), modes);
  return listed(*plan.host, modes);
}

Spectrum kernel_spectrum(const SolvePlan& plan, const DiracData& overlap, int count) {
  const DiracData wilson = overlap.kernel();
  const double scale = 4 - overlap.action.rho;
  Modes modes = lowest_normal_modes(plan, wilson, {count});
  WholeNormal precise(plan.precise, wilson);
  // An eigenvalue's error is the square of its residual, over a gap.
  const double highest = highest_eigenvalue(precise.problem(), modes.upper, 1e-7);

  VectorSpace on_host(*plan.host, precise.space.shape());
  modes.vectors = on_host.fetch_all(*plan.precise.backend, modes.vectors);
  separate_signs({plan.host}, wilson, modes);
  Spectrum spectrum = listed(*plan.host, modes, scale);
  spectrum.kernel_range = {std::abs(spectrum.eigenvalues.front()), scale * std::sqrt(highest)};
  return spectrum;
}

}  // namespace wcg
