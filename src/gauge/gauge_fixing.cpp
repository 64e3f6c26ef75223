// Over-relaxation (Mandula and Ogilvie, Phys. Lett. B248, 156). The sweeps change only g(x), so the
// links gather no rounding, and a sweep writes a quarter of the bytes.

#include "gauge/gauge_fixing.h"

#include "core/error.h"
#include "core/progress.h"
#include "gauge/su3.h"
#include "gauge/subgroups.h"

namespace wcg {
namespace {

constexpr FieldType site_matrices = FieldType::links({}, 1);
// Single precision reaches this with room to spare.
constexpr double rough_theta = 1e-9;
constexpr Index sweeps_between_looks = 10;

/// The sum of the transformed links that leave a site, and the adjoints of those that arrive.
ColourMatrix links_around(const SiteCall& at) {
  ColourMatrix sum = ColourMatrix::Zero();
  for (int mu = 0; mu < at.parameter(0); ++mu) {
    const Site ahead = at.geometry().neighbour(at.x, mu, 1);
    const Site behind = at.geometry().neighbour(at.x, mu, -1);
    sum += matrix(at.input(1), ahead, 0) * ColourMatrix(matrix(at.input(0), at.x, mu).adjoint());
    sum += matrix(at.input(1), behind, 0) * matrix(at.input(0), behind, mu);
  }
  return matrix(at.input(1), at.x, 0) * ColourMatrix(sum.adjoint());
}

/// The z of diag(z, z, z^-2) that over-relaxes Re tr of its product with m. A Newton step with a
/// bound for the curvature never lowers that.
Complex hypercharge_phase(const ColourMatrix& m, double omega) {
  const Complex upper = m(0, 0) + m(1, 1);
  const Complex lower = m(2, 2);
  const double bound = std::sqrt(std::norm(upper)) + 4 * std::sqrt(std::norm(lower));
  const Complex phase(bound + 1e-15, omega * (2 * lower.imag() - upper.imag()));
  return phase / std::sqrt(std::norm(phase));
}

// Each of eight orthogonal generators is over-relaxed once. Three whole subgroups would reflect the
// two diagonal ones three times, which leaves one of them nearly where it was.
[[gnu::flatten]] void relax_at(SiteCall& at) {
  ColourMatrix g = matrix(at.input(1), at.x, 0);
  ColourMatrix around = links_around(at);
  const double omega = at.parameter(1);
  for (const auto [i, j] : subgroups) raise_in_subgroup(g, around, i, j, omega, j == 1);
  g.topRows<2>() *= hypercharge_phase(around, omega);
  matrix(at.output(0), at.x, 0) = g;
  reunitarize(at.output(0).at<Link>(at.x));
}

const Kernel relax_kernel{.name = "gauge fixing: over-relaxation",
                          .shader = "gauge/gauge_fixing.glsl",
                          .on_host = relax_at,
                          .domain = Kernel::Domain::sites,
                          .inputs = {{"links", FieldType::links()}, {"g", site_matrices}},
                          .outputs = {{"relaxed", site_matrices}},
                          .parameters = {{"directions", 3}, {"omega", 1.7}},
                          .variant = "RELAX",
                          .has_doubles = true,
                          .has_outliers = true};

void divergence_at(SiteCall& at) {
  const ColourMatrix around = links_around(at);
  at.sums = SumValues::of(4 * algebra_part(around).squaredNorm(), around.trace().real());
}

const Kernel divergence_kernel{.name = "gauge fixing: divergence",
                               .shader = "gauge/gauge_fixing.glsl",
                               .on_host = divergence_at,
                               .domain = Kernel::Domain::sites,
                               .inputs = {{"links", FieldType::links()}, {"g", site_matrices}},
                               .parameters = {{"directions", 4}},
                               .has_sums = true,
                               .has_doubles = true};

void transform_at(SiteCall& at) {
  const ColourMatrix left = matrix(at.input(1), at.x, 0) * matrix(at.input(0), at.x, at.mu);
  matrix(at.output(0), at.x, at.mu) =
      left *
      ColourMatrix(matrix(at.input(1), at.geometry().neighbour(at.x, at.mu, 1), 0).adjoint());
}

const Kernel transform_kernel{.name = "gauge transformation",
                              .shader = "gauge/transform_links.glsl",
                              .on_host = transform_at,
                              .domain = Kernel::Domain::links,
                              .inputs = {{"links", FieldType::links()}, {"g", site_matrices}},
                              .outputs = {{"links", FieldType::links()}},
                              .has_doubles = true};

class Relaxation {
 public:
  Relaxation(const GaugeFixing& fixing, const Geometry& geometry)
      : fixing_(fixing), directions_(fixing.condition == GaugeCondition::landau ? 4 : 3) {
    // The best value nears 2 as 1 / L (Cucchieri and Mendes, hep-lat/9511020).
    const auto& extents = geometry.lattice();
    omega_ = 2 / (1 + 0.7 / *std::max_element(extents.begin(), extents.begin() + directions_));
    auto unit = std::make_unique<HostField>(geometry, site_matrices);
    std::ranges::fill(unit->values<Link>(), unit_link);
    fixed_.transformation = std::move(unit);
  }

  double theta_on(const Field& links) {
    move_beside(links);
    look(links);
    return fixed_.theta;
  }

  /// Goes on from where it was, beside those links.
  void relax(const Field& links, double theta, Index most_sweeps) {
    Backend& backend = links.backend();
    move_beside(links);
    Field* const g = fixed_.transformation.get();
    // One sweep at least, which makes g unitary to this precision.
    do {
      const Index end = std::min(fixed_.sweeps + sweeps_between_looks, most_sweeps);
      for (; fixed_.sweeps < end; ++fixed_.sweeps) {
        for (const Parity parity : both_parities)
          backend.run(relax_kernel, {{&links, g}, {g}, {1.0 * directions_, omega_}, 0, {}, parity});
      }
      look(links);
    } while (fixed_.theta > theta && fixed_.sweeps < most_sweeps);
  }

  FixedGauge result() && {
    if (fixed_.theta <= fixing_.tolerance) return std::move(fixed_);
    throw NumericalError(
        "the {} gauge is not reached: theta is {:.2e} after {} sweeps; raise `gauge_sweeps`, or "
        "`gauge_tol` from {}",
        name(fixing_.condition), fixed_.theta, fixed_.sweeps, fixing_.tolerance);
  }

 private:
  void move_beside(const Field& links) {
    fixed_.transformation =
        copy_on(links.backend(), *fixed_.transformation, links.type().precision());
  }

  void look(const Field& links) {
    const Sums sums = links.backend().run(
        divergence_kernel, {{&links, fixed_.transformation.get()}, {}, {1.0 * directions_}});
    const std::array numbers = sums.values().numbers();
    const auto count = static_cast<double>(colours * links.geometry().lattice_volume());
    fixed_.theta = numbers[0] / count;
    fixed_.functional = numbers[1] / (2 * directions_ * count);
    progress_.update(std::clamp(std::log(fixed_.theta) / std::log(fixing_.tolerance), 0.0, 1.0));
  }

  GaugeFixing fixing_;
  int directions_;
  double omega_;
  FixedGauge fixed_;
  Progress progress_{"fixing the gauge"};
};

}  // namespace

FixedGauge find_gauge(const Field& links, const GaugeFixing& fixing, Backend* rough) {
  Relaxation relaxation(fixing, links.geometry());
  // Single precision would spoil a field that is nearly fixed, and must leave sweeps for the rest.
  if (rough != nullptr && relaxation.theta_on(links) > rough_theta) {
    relaxation.relax(*copy_on(*rough, links, Precision::single),
                     std::max(fixing.tolerance, rough_theta), fixing.max_sweeps / 2);
  }
  relaxation.relax(links, fixing.tolerance, fixing.max_sweeps);
  return std::move(relaxation).result();
}

void transform_links(const Field& transformation, Field& links) {
  links.backend().run(transform_kernel, {{&links, &transformation}, {&links}});
}

Kernels gauge_fixing_kernels() { return {&relax_kernel, &divergence_kernel, &transform_kernel}; }

}  // namespace wcg
