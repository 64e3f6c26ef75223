#include "cpu/hisq_links.h"

#include <Eigen/SVD>

#include "lattice/eigen_views.h"

namespace wcg::cpu {
namespace {

/// Sums of paths from each site x to x + mu, for one mu.
using Paths = HostArray<Link>;

enum class Sides { above, below, both };

/// `middle` moved one step along nu and joined to its ends by links.
Paths staples(const GaugeField& u, const Paths& middle, int mu, int nu, Sides sides = Sides::both) {
  const Geometry& geometry = u.geometry();
  Paths result(geometry.volume());
  parallel_for(geometry.volume(), [&](Index index) {
    const Site x = geometry.site(index);
    const auto side = [&](const Site& site) { return matrix(u.link(site.index, nu)); };
    ColourMatrix sum = ColourMatrix::Zero();
    if (sides != Sides::below) {
      sum += side(x) * matrix(middle[geometry.neighbour(x, nu, 1).index]) *
             side(geometry.neighbour(x, mu, 1)).adjoint();
    }
    if (sides != Sides::above) {
      const Site below = geometry.neighbour(x, nu, -1);
      sum += side(below).adjoint() * matrix(middle[below.index]) *
             side(geometry.neighbour(below, mu, 1));
    }
    matrix(result[index]) = sum;
  });
  return result;
}

void smear_direction(const GaugeField& u, int mu, double link_weight, double lepage_weight,
                     GaugeField& smeared) {
  const auto add = [&](double weight, const Paths& paths) {
    parallel_for(paths.size(),
                 [&](Index x) { matrix(smeared.link(x, mu)) += weight * matrix(paths[x]); });
  };
  Paths link(u.geometry().volume());
  parallel_for(link.size(), [&](Index x) { link[x] = u.link(x, mu); });
  add(link_weight, link);

  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const Paths three = staples(u, link, mu, nu);
    add(1.0 / 16, three);
    for (int rho = 0; rho < dimensions; ++rho) {
      if (rho == mu || rho == nu) continue;
      const Paths five = staples(u, three, mu, rho);
      add(1.0 / 64, five);
      const int sigma = 0 + 1 + 2 + 3 - mu - nu - rho;
      add(1.0 / 384, staples(u, five, mu, sigma));
    }
    if (lepage_weight == 0) continue;
    for (const Sides side : {Sides::above, Sides::below}) {
      add(lepage_weight, staples(u, staples(u, link, mu, nu, side), mu, nu, side));
    }
  }
}

GaugeField smear(const GaugeField& u, double link_weight, double lepage_weight) {
  GaugeField smeared(u.geometry());
  for (int mu = 0; mu < dimensions; ++mu)
    smear_direction(u, mu, link_weight, lepage_weight, smeared);
  return smeared;
}

/// V (V^dagger V)^(-1/2). The zero links of an open boundary stay zero.
void project_to_u3(Link& v) {
  if (v == Link{}) return;
  const Eigen::JacobiSVD<ColourMatrix, Eigen::NoQRPreconditioner> svd(
      matrix(v), Eigen::ComputeFullU | Eigen::ComputeFullV);
  if (svd.info() == Eigen::Success) matrix(v) = svd.matrixU() * svd.matrixV().adjoint();
}

}  // namespace

HisqLinks build_hisq_links(const GaugeField& gauge) {
  const Geometry& geometry = gauge.geometry();
  GaugeField w = smear(gauge, 1.0 / 8, 0);
  parallel_for(dimensions * geometry.volume(), [&](Index i) { project_to_u3(w.links()[i]); });

  HisqLinks links{smear(w, 1, -1.0 / 8), GaugeField(geometry)};
  parallel_for(geometry.volume(), [&](Index index) {
    const Site x = geometry.site(index);
    for (int mu = 0; mu < dimensions; ++mu) {
      const auto step = [&](int n) {
        return matrix(w.link(geometry.neighbour(x, mu, n).index, mu));
      };
      matrix(links.naik.link(index, mu)) = step(0) * step(1) * step(2) / -24.0;
    }
  });
  return links;
}

}  // namespace wcg::cpu
