#pragma once

#include "lattice/eigen_views.h"

// Products of links along short paths; shaders/gauge/staples.glsl and clover_leaves.glsl have the
// same.
namespace wcg {

/// The link of the site with that index. It also asks for that of a site which comes soon: a staple
/// takes parts of so many sites that processors do not foresee them.
[[gnu::always_inline]] inline const Link& streamed(const HostField& links, Index site, int mu) {
  constexpr Index sites_ahead = 4;
  const int slices = links.type().slices;
  const Link& link = links.values<Link>()[site * slices + mu];
  const auto* later = reinterpret_cast<const char*>(&link + sites_ahead * slices);
  for (std::size_t at = 0; at < sizeof(Link); at += 64) __builtin_prefetch(later + at);
  return link;
}

/// Adds the two staples of U_mu(x) along nu to `sum`, with `above` and `below` for their middles.
void add_staples(ColourMatrix& sum, const HostField& links, const Site& x, int mu, int nu,
                 const Complex* above, const Complex* below);
/// The same with their middles from one slice of a field.
inline void add_staples(ColourMatrix& sum, const HostField& links, const Site& x, int mu, int nu,
                        const HostField& middles, int slice) {
  const auto beside = [&](int step) {
    return streamed(middles, x.index + links.geometry().offset(x, nu, step), slice).data();
  };
  add_staples(sum, links, x, mu, nu, beside(1), beside(-1));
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
