#include "measure/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solvers/eigen/placed_modes.h"

namespace wcg {
namespace {

/// H_W = (4 - rho) gamma5 W
class HermitianKernel final : public LinearOperator {
 public:
  HermitianKernel(WholeOperator& wilson, double scale) : wilson_(wilson), scale_(scale) {}

  Sums apply(const Field& in, const Update& update) override {
    Update scaled = update;
    scaled.factor = update.factor * scale_;
    return wilson_.apply(in, scaled, false, Chirality::gamma5);
  }
  Sums apply_adjoint(const Field& in, const Update& update) override { return apply(in, update); }
  bool is_positive() const override { return false; }
  double flops() const override { return wilson_.flops(); }

 private:
  WholeOperator& wilson_;
  double scale_;
};

/// The eigenspaces of H^2 hold both signs of H, and a set of modes may end halfway through one.
/// So H is made diagonal within the set, and each vector then keeps its larger part.
void separate_signs(const Eigenproblem& kernel, Vectors& vectors) {
  VectorSpace& space = kernel.space;
  const std::vector<double> means = rayleigh_ritz(kernel, vectors);
  const auto image = space.make();
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    Field* const v = vectors[i].get();
    kernel.matrix.apply(*v, {.result = image.get()});
    const double eigenvalue = std::copysign(space.norm(*image), means[i]);
    space.backend().apply({.result = v, .terms = {{1.0, v}, {1 / eigenvalue, image.get()}}});
    space.scale(*v, 1 / space.norm(*v), *v);
  }
}

/// Of vectors on the host.
Spectrum checked(const Eigenproblem& on_host, Modes modes) {
  measure(on_host, modes);
  Backend& host = on_host.space.backend();
  std::vector<int> order(modes.vectors.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return std::abs(modes.values[i]); });
  Spectrum spectrum{
      QuarkField(host.geometry(), on_host.space.shape().spins, static_cast<int>(order.size()))};
  for (int n = 0; n < std::ssize(order); ++n) {
    spectrum.vectors.assign(n, download_whole(host, *modes.vectors[order[n]]));
    spectrum.eigenvalues.push_back(modes.values[order[n]]);
    spectrum.residuals.push_back(modes.residuals[order[n]]);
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
  return checked(on_host.problem(), std::move(modes));
}

Spectrum kernel_spectrum(const SolvePlan& plan, const DiracData& overlap, int count) {
  const DiracData wilson = overlap.kernel();
  const double scale = 4 - overlap.action.rho;
  Modes modes = lowest_normal_modes(plan, wilson, {count});
  WholeNormal precise(plan.precise, wilson);
  // An eigenvalue's error is the square of its residual, over a gap.
  const double highest = highest_eigenvalue(precise.problem(), modes.upper, 1e-7);

  WholeNormal on_host({plan.host}, wilson);
  HermitianKernel kernel(on_host.dirac, scale);
  modes.vectors = on_host.space.fetch_all(*plan.precise.backend, modes.vectors);
  separate_signs({on_host.space, kernel}, modes.vectors);
  Spectrum spectrum = checked({on_host.space, kernel}, std::move(modes));
  spectrum.kernel_range = {std::abs(spectrum.eigenvalues.front()), scale * std::sqrt(highest)};
  return spectrum;
}

}  // namespace wcg
