#pragma once

#include "lattice/eigen_views.h"

// Products of links along short paths; shaders/gauge/staples.glsl and clover_leaves.glsl have the
// same.
namespace wcg {

/// As matrix(), and asks for the same link of a site that comes soon. A staple takes parts of so
/// many sites that processors do not foresee them.
[[gnu::always_inline]] inline Eigen::Map<const ColourMatrix> streamed(const HostField& links,
                                                                      const Site& x, int mu) {
  constexpr Index sites_ahead = 4;
  const Link& link = links.at<Link>(x, mu);
  const auto* later = reinterpret_cast<const char*>(&link + sites_ahead * links.type().slices);
  for (std::size_t at = 0; at < sizeof(Link); at += 64) __builtin_prefetch(later + at);
  return matrix(link);
}

/// `middle` runs along mu from the site after x along nu. A link of `first` and one of `last` carry
/// its two ends to x.
ColourMatrix upper_staple(const HostField& first, const HostField& last, const Site& x, int mu,
                          int nu, const ColourMatrix& middle);
/// The same for one that runs from the site before x.
ColourMatrix lower_staple(const HostField& first, const HostField& last, const Site& x, int mu,
                          int nu, const ColourMatrix& middle);

inline ColourMatrix upper_staple(const HostField& links, const Site& x, int mu, int nu,
                                 const ColourMatrix& middle) {
  return upper_staple(links, links, x, mu, nu, middle);
}
inline ColourMatrix lower_staple(const HostField& links, const Site& x, int mu, int nu,
                                 const ColourMatrix& middle) {
  return lower_staple(links, links, x, mu, nu, middle);
}
/// The upper one for a `side` of 1, and the lower one for -1.
inline ColourMatrix staple_on(int side, const HostField& links, const Site& x, int mu, int nu,
                              const ColourMatrix& middle) {
  return side > 0 ? upper_staple(links, x, mu, nu, middle) : lower_staple(links, x, mu, nu, middle);
}

/// The six plaquettes that start with U_mu(x). Those that step aside in time count `time_weight`
/// times. The link's part of the Wilson action is -beta/3 Re tr of them.
ColourMatrix plaquettes_of_link(const HostField& links, const Site& x, int mu,
                                double time_weight = 1);

/// The 18 rectangles that start with U_mu(x).
ColourMatrix rectangles_of_link(const HostField& links, const Site& x, int mu);
/// Their paths, as the table of a Kernel whose shader includes gauge/rectangles.glsl.
std::string rectangle_table();

/// Q_munu: the sum of the four plaquettes that start and end at `x`, all turning from mu to nu.
ColourMatrix clover_leaves(const HostField& links, const Site& x, int mu, int nu);

}  // namespace wcg
