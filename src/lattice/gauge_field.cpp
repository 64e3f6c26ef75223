#include "lattice/gauge_field.h"

#include "core/error.h"
#include "lattice/halo.h"
#include "lattice/site_random.h"

namespace wcg {

GaugeField GaugeField::of(const Field& links) {
  GaugeField field(links.geometry());
  copy(links, field);
  return field;
}

GaugeField GaugeField::unit(const Geometry& geometry) {
  GaugeField field(geometry);
  parallel_for(std::ssize(field.links()), [&](Index i) { field.links()[i] = unit_link; });
  return field;
}

GaugeField GaugeField::random(const Geometry& geometry, std::uint64_t seed) {
  GaugeField field(geometry);
  parallel_for(geometry.volume(), [&](Index site) {
    SiteRandom random(seed, RandomUse::links, geometry.global_index(site));
    for (int mu = 0; mu < dimensions; ++mu) field.link(site, mu) = random.su3();
  });
  return field;
}

GaugeField GaugeField::tiled(const Geometry& larger) const {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (larger.lattice()[mu] % geometry().extent(mu) != 0) {
      throw InputError("cannot tile {} with a {} field: each extent must be a multiple of its own",
                       to_string(larger.lattice()), to_string(geometry().extents()));
    }
  }
  GaugeField field(larger);
  parallel_for(larger.volume(), [&](Index site) {
    Coordinates x = larger.global(larger.site(site)).x;
    for (int mu = 0; mu < dimensions; ++mu) x[mu] %= geometry().extent(mu);
    const Index original = geometry().site(x).index;
    for (int mu = 0; mu < dimensions; ++mu) field.link(site, mu) = link(original, mu);
  });
  return field;
}

void GaugeField::refresh_ghosts() {
  if (geometry().is_split()) HostField::refresh_ghosts(Halo::with_corners(geometry()));
}

}  // namespace wcg
