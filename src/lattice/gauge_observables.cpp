#include "lattice/gauge_observables.h"

#include "lattice/eigen_views.h"

namespace wcg {
namespace {

/// Re tr of the plaquette in the (mu, nu) plane: the overlap of the two paths to its far corner.
double plaquette_trace(const GaugeField& field, const Site& site, int mu, int nu) {
  const auto path = [&](int first, int second) -> ColourMatrix {
    const Index corner = field.geometry().neighbour(site, first, 1).index;
    return matrix(field.link(site.index, first)) * matrix(field.link(corner, second));
  };
  return path(mu, nu).cwiseProduct(path(nu, mu).conjugate()).sum().real();
}

double largest_modulus(const ColourMatrix& m) {
  return std::sqrt(m.cwiseAbs2().maxCoeff<Eigen::PropagateNaN>());
}

}  // namespace

Plaquette plaquette(const GaugeField& field) {
  const Geometry& geometry = field.geometry();
  const auto at_site = [&](Index index) {
    const Site site = geometry.site(index);
    Plaquette traces;
    for (int nu = 1; nu < dimensions; ++nu) {
      double& total = nu == time_direction ? traces.temporal : traces.spatial;
      for (int mu = 0; mu < nu; ++mu) total += plaquette_trace(field, site, mu, nu);
    }
    return traces;
  };
  const auto add = [](const Plaquette& a, const Plaquette& b) {
    return Plaquette{a.spatial + b.spatial, a.temporal + b.temporal};
  };
  constexpr int planes_of_each_kind = 3;
  const Plaquette total = parallel_reduce(geometry.volume(), at_site, add);
  const auto count = static_cast<double>(colours * planes_of_each_kind * geometry.volume());
  return {total.spatial / count, total.temporal / count};
}

double link_trace(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  const auto trace = [&](Index i) { return matrix(links[i]).trace().real(); };
  return parallel_sum(std::ssize(links), trace) / static_cast<double>(colours * links.size());
}

Complex polyakov_loop(const GaugeField& field) {
  const Index slice = field.geometry().slice_volume();
  const auto trace = [&](Index start) {
    ColourMatrix line = ColourMatrix::Identity();
    for (Index site = start; site < field.geometry().volume(); site += slice) {
      line *= matrix(field.link(site, time_direction));
    }
    return line.trace();
  };
  return parallel_sum(slice, trace) / static_cast<double>(colours * slice);
}

double unitarity_defect(const Link& link) {
  return largest_modulus(matrix(link) * matrix(link).adjoint() - ColourMatrix::Identity());
}

double unitarity_defect(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  return parallel_max(std::ssize(links), [&](Index i) { return unitarity_defect(links[i]); });
}

double third_row_defect(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  return parallel_max(std::ssize(links), [&](Index i) {
    Link rebuilt = links[i];
    rebuild_third_row(rebuilt);
    return largest_modulus(matrix(rebuilt) - matrix(links[i]));
  });
}

bool has_open_boundary(const GaugeField& field) {
  const Index volume = field.geometry().volume();
  for (Index site = volume - field.geometry().slice_volume(); site < volume; ++site) {
    if (field.link(site, time_direction) != Link{}) return false;
  }
  return true;
}

GaugeObservables gauge_observables(const GaugeField& field) {
  return {plaquette(field), link_trace(field), polyakov_loop(field), unitarity_defect(field)};
}

}  // namespace wcg
