#include "fermion/slice_sizes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace wcg {
namespace {

// Rounding leaves each slice about this much of its own size as a residual.
constexpr double slice_floor = 1e-14;
// A slice this far below both of its neighbours has cancelled by symmetry, and is exact enough.
constexpr double cancellation = 1e-2;

/// The values of one source and parity on a time slice, which lie together.
template <typename Quarks>
auto slice_values(Quarks& field, Parity parity, int source, int t) {
  const Index sites = field.geometry().slice_volume() / 2;
  return std::span(field.half(parity).site(t * sites, source), sites * field.type().components());
}

/// By the time in the whole lattice, with every value multiplied by `scale`.
std::vector<double> slice_squares(const QuarkField& field, double scale) {
  const Geometry& geometry = field.geometry();
  const Index sites = geometry.own_volume() / geometry.block()[time_direction] / 2;
  std::vector<double> squares(geometry.lattice()[time_direction]);
#pragma omp parallel for schedule(static)
  for (int t = 0; t < geometry.block()[time_direction]; ++t) {
    double sum = 0;
    for (const Parity parity : both_parities) {
      for (int source = 0; source < field.type().elements(); ++source) {
        for (Index n = t * sites; n < (t + 1) * sites; ++n) {
          const Complex* values = field.half(parity).site(geometry.own_index(2 * n) / 2, source);
          for (int i = 0; i < field.type().components(); ++i) sum += std::norm(scale * values[i]);
        }
      }
    }
    squares[geometry.origin()[time_direction] + t] = sum;
  }
  return geometry.ranks().sum(std::move(squares));
}

/// Free of overflow and underflow in the squares.
std::vector<double> slice_norms(const QuarkField& field) {
  std::map<double, std::vector<double>> squares{{1, slice_squares(field, 1)}};
  std::vector<double> norms;
  for (const double plain : squares[1]) {
    double scale = 1;
    if (plain > 0x1p+800) scale = 0x1p-600;
    if (plain < 0x1p-800) scale = 0x1p+600;
    if (!squares.contains(scale)) squares[scale] = slice_squares(field, scale);
    norms.push_back(std::sqrt(squares[scale][norms.size()]) / scale);
  }
  return norms;
}

}  // namespace

SliceSizes::SliceSizes(const QuarkField& x, const QuarkField& residual)
    : x_(slice_norms(x)), residual_(slice_norms(residual)) {}

double SliceSizes::whole_x() const {
  return std::accumulate(x_.begin(), x_.end(), 0.0,
                         [](double sum, double slice) { return std::hypot(sum, slice); });
}

Shortfall SliceSizes::shortfall(double tolerance, double least) const {
  const int times = static_cast<int>(x_.size());
  Shortfall found;
  for (int t = 0; t < times; ++t) {
    const double around = std::min(x_[(t + 1) % times], x_[(t + times - 1) % times]);
    const double allowed =
        std::max(tolerance, slice_floor) * std::max(x_[t], cancellation * around);
    if (residual_[t] <= std::max(allowed, least)) continue;
    found.slices.push_back(t);
    found.residual = std::hypot(found.residual, residual_[t]);
    found.allowed = std::min(found.allowed, std::max(allowed, least));
  }
  return found;
}

void keep_only(QuarkField& field, const std::vector<int>& slices) {
#pragma omp parallel for schedule(static)
  for (int t = 0; t < field.geometry().block()[time_direction]; ++t) {
    if (std::ranges::binary_search(slices, field.geometry().origin()[time_direction] + t)) continue;
    for (const Parity parity : both_parities) {
      for (int source = 0; source < field.type().elements(); ++source) {
        std::ranges::fill(slice_values(field, parity, source, t), 0);
      }
    }
  }
}

}  // namespace wcg
