#include "lattice/gauge_observables.h"

#include "core/error.h"
#include "lattice/eigen_views.h"
#include "lattice/lattice_sums.h"

namespace wcg {
namespace {

double largest_modulus(const ColourMatrix& m) {
  return std::sqrt(m.cwiseAbs2().maxCoeff<Eigen::PropagateNaN>());
}

/// Each rank's `pieces` of time lines, continued by those of the ranks after it until they close.
HostArray<Link> joined_in_time(const Geometry& geometry, const HostArray<Link>& pieces) {
  HostArray<Link> lines = pieces;
  HostArray<Link> next(pieces.size());
  for (int ahead = 1; ahead < geometry.grid()[time_direction]; ++ahead) {
    const Coordinates offset{0, 0, 0, ahead};
    geometry.ranks().exchange(
        {{geometry.rank_at(offset, -1), geometry.rank_at(offset), std::as_bytes(pieces.span()),
          std::as_writable_bytes(next.span())}});
    parallel_for(lines.size(), [&](Index n) { matrix(lines[n]) *= matrix(next[n]); });
  }
  return lines;
}

}  // namespace

// The overlap of the two paths to its far corner.
double plaquette_trace(const HostField& links, const Site& site, int mu, int nu) {
  const auto path = [&](int first, int second) -> ColourMatrix {
    return matrix(links, site, first) *
           matrix(links, links.geometry().neighbour(site, first, 1), second);
  };
  return path(mu, nu).cwiseProduct(path(nu, mu).conjugate()).sum().real();
}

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
  const Plaquette total = over_sites(geometry).reduce(at_site, add);
  const auto count = static_cast<double>(colours * planes_of_each_kind * geometry.lattice_volume());
  return {total.spatial / count, total.temporal / count};
}

double link_trace(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  const auto trace = [&](Index i) { return matrix(links[i]).trace().real(); };
  return over_links(field.geometry()).sum(trace) /
         static_cast<double>(colours * dimensions * field.geometry().lattice_volume());
}

Complex polyakov_loop(const GaugeField& field) {
  const Geometry& geometry = field.geometry();
  const int times = geometry.block()[time_direction];
  HostArray<Link> lines(geometry.own_volume() / times);
  parallel_for(lines.size(), [&](Index n) {
    ColourMatrix line = ColourMatrix::Identity();
    for (int t = 0; t < times; ++t) {
      const Index site = geometry.own_index(n) + t * geometry.slice_volume();
      line *= matrix(field.link(site, time_direction));
    }
    matrix(lines[n]) = line;
  });
  const int blocks = geometry.grid()[time_direction];
  if (blocks > 1) lines = joined_in_time(geometry, lines);
  const auto trace = [&](Index n) { return matrix(lines[n]).trace(); };
  const Communicator& ranks = geometry.ranks();
  return ranks.sum(parallel_sum(lines.size(), trace)) /
         static_cast<double>(colours * lines.size() * ranks.size());
}

double unitarity_defect(const Link& link) {
  return largest_modulus(matrix(link) * matrix(link).adjoint() - ColourMatrix::Identity());
}

double unitarity_defect(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  return over_links(field.geometry()).max([&](Index i) { return unitarity_defect(links[i]); });
}

double third_row_defect(const GaugeField& field) {
  const std::span<const Link> links = field.links();
  return over_links(field.geometry()).max([&](Index i) {
    Link rebuilt = links[i];
    rebuild_third_row(rebuilt);
    return largest_modulus(matrix(rebuilt) - matrix(links[i]));
  });
}

void require_unitary_result(const GaugeField& field, bool open) {
  constexpr double beyond_rounding = 1e-2;
  const std::span<const Link> links = field.links();
  const double defect = over_links(field.geometry()).max([&](Index i) {
    const bool is_cut = open && i % dimensions == time_direction && links[i] == Link{};
    return is_cut ? 0 : unitarity_defect(links[i]);
  });
  if (defect < beyond_rounding) return;
  throw ResourceError(
      "the driver returned links that are off unitarity by {:.1e}, so they are not saved; run "
      "'wilsoncg verify', or use `backend cpu`",
      defect);
}

bool has_open_boundary(const GaugeField& field) {
  const Geometry& geometry = field.geometry();
  const int last = geometry.lattice()[time_direction] - 1;
  return over_sites(geometry).all([&](Index site) {
    const auto t = geometry.origin()[time_direction] + site / geometry.slice_volume();
    return t != last || field.link(site, time_direction) == Link{};
  });
}

GaugeObservables gauge_observables(const GaugeField& field) {
  return {plaquette(field), link_trace(field), polyakov_loop(field), unitarity_defect(field)};
}

}  // namespace wcg
