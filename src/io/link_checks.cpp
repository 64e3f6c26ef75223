#include "io/link_checks.h"

#include "core/error.h"
#include "lattice/gauge_observables.h"
#include "lattice/lattice_sums.h"

namespace wcg::io {
namespace {

bool is_diagonal(const Link& u) { return u == Link{u[0], 0, 0, 0, u[4], 0, 0, 0, u[8]}; }

int time_of(const Geometry& geometry, Index own_site) {
  return geometry.origin()[time_direction] + static_cast<int>(own_site / geometry.slice_volume());
}

bool has_schroedinger_boundary(const GaugeField& field) {
  const Geometry& geometry = field.geometry();
  for (int mu = 0; mu < time_direction; ++mu) {
    const Link fixed = geometry.ranks().first(field.link(0, mu));
    if (!is_diagonal(fixed) || !(unitarity_defect(fixed) < 1)) return false;
    const auto fits = [&](Index site) {
      return time_of(geometry, site) > 0 || field.link(site, mu) == fixed;
    };
    if (!over_sites(geometry).all(fits)) return false;
  }
  return true;
}

GaugeBoundary boundary_of(const GaugeField& field) {
  if (has_open_boundary(field)) return GaugeBoundary::open;
  return has_schroedinger_boundary(field) ? GaugeBoundary::schroedinger : GaugeBoundary::periodic;
}

bool on_boundary(const Geometry& geometry, GaugeBoundary boundary, Index site, int mu) {
  if (mu == time_direction) {
    return boundary == GaugeBoundary::open &&
           time_of(geometry, site) == geometry.lattice()[time_direction] - 1;
  }
  return boundary == GaugeBoundary::schroedinger && time_of(geometry, site) == 0;
}

struct LinkDefect {
  Index site = 0;
  int mu = 0;
  double defect = 0;
};

LinkDefect worst_link(const GaugeField& field, GaugeBoundary boundary) {
  const auto defect_of = [&](Index i) {
    LinkDefect link{i / dimensions, static_cast<int>(i % dimensions)};
    if (!on_boundary(field.geometry(), boundary, link.site, link.mu)) {
      link.defect = unitarity_defect(field.links()[i]);
    }
    link.site = field.geometry().global_index(link.site);
    return link;
  };
  const auto worse = [](const LinkDefect& a, const LinkDefect& b) {
    return a.defect >= b.defect || std::isnan(a.defect) ? a : b;
  };
  return over_links(field.geometry()).reduce(defect_of, worse);
}

}  // namespace

void require_no_fixed_boundary(const GaugeField& field) {
  if (check_links(field, unitarity_defect(field)) != GaugeBoundary::schroedinger) return;
  throw InputError(
      "this field has a Schroedinger-functional boundary, which smearing, gauge fixing and the "
      "flow would not keep");
}

GaugeBoundary check_links(const GaugeField& field, double defect) {
  if (defect <= unitarity_limit) return GaugeBoundary::periodic;
  const GaugeBoundary boundary = boundary_of(field);
  const LinkDefect worst = worst_link(field, boundary);
  if (worst.defect <= unitarity_limit) return boundary;

  const Coordinates x = Geometry(field.geometry().lattice()).site(worst.site).x;
  const std::string link =
      fmt::format("the {} link at site {},{},{},{}", "xyzt"[worst.mu], x[0], x[1], x[2], x[3]);
  if (!std::isfinite(worst.defect)) {
    throw InputError("{} is not finite (NaN or infinity), so it is far from unitary", link);
  }
  throw InputError(
      "the links are far from unitary: {} has a defect of {:.2g}, above the limit of {}. They are "
      "damaged, or are smeared links or momenta instead of an SU(3) gauge field",
      link, worst.defect, unitarity_limit);
}

}  // namespace wcg::io
