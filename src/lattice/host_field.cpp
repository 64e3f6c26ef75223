#include "lattice/host_field.h"

#include "lattice/halo.h"

namespace wcg {

void HostField::refresh_ghosts(const Geometry& geometry, Parity parity, int depth) const {
  if (!geometry.is_split()) return;
  Halo::faces(geometry, depth)
      .refresh(
          parity, shape().sources, shape().components() * sizeof(Complex),
          [&](Index index, int source) { return const_cast<Complex*>(site(index / 2, source)); });
}

}  // namespace wcg
