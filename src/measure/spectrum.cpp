#include "measure/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fermion/low_modes.h"
#include "fermion/overlap/kernel_modes.h"

namespace wcg {
namespace {

/// Of `scale` times a matrix whose modes the host has measured.
Spectrum listed(const Modes& modes, double scale = 1) {
  std::vector<int> order(modes.vectors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return std::abs(modes.values[i]); });
  const FieldType& type = modes.vectors[0]->type();
  QuarkField slices(modes.vectors[0]->geometry(), type.spins, type.slices);
  Spectrum spectrum{
      QuarkField(slices.geometry(), type.spins, type.slices * static_cast<int>(order.size()))};
  for (int n = 0; n < std::ssize(order); ++n) {
    copy(*modes.vectors[order[n]], slices);
    spectrum.vectors.assign(n * type.slices, slices);
    spectrum.eigenvalues.push_back(scale * modes.values[order[n]]);
    spectrum.residuals.push_back(scale * modes.residuals[order[n]]);
  }
  spectrum.applications = modes.applications;
  return spectrum;
}

}  // namespace

Spectrum normal_spectrum(const SolvePlan& plan, int count, double tolerance) {
  if (plan.action().is_overlap()) return overlap_spectrum(plan, count, tolerance);
  Modes modes = lowest_normal_modes(plan, {count, tolerance / 2});
  WholeNormal host(plan.host);
  modes.vectors = host.space.copies_of(modes.vectors);
  measure(host.problem(), modes);
  return listed(modes);
}

Spectrum kernel_spectrum(const SolvePlan& plan, int count) {
  const SolvePlan wilson = plan.with(plan.action().kernel());
  const double scale = 4 - plan.action().rho;
  Modes modes = lowest_normal_modes(wilson, {count});
  WholeNormal precise(wilson.precise);
  // An eigenvalue's error is the square of its residual, over a gap.
  const double highest = highest_eigenvalue(precise.problem(), modes.upper, 1e-7);

  modes.vectors = VectorSpace(plan.host.backend(), precise.space.type()).copies_of(modes.vectors);
  separate_signs(wilson.host, modes);
  Spectrum spectrum = listed(modes, scale);
  spectrum.kernel_range = {std::abs(spectrum.eigenvalues.front()), scale * std::sqrt(highest)};
  return spectrum;
}

}  // namespace wcg
