#include "lattice/host_field.h"

#include "lattice/halo.h"

namespace wcg {

void HostField::refresh_ghosts(const Geometry& geometry, std::optional<Parity> parity,
                               int depth) const {
  if (!geometry.is_split()) return;
  const int turns = parity ? 1 : 2;
  for (int turn = 0; turn < turns; ++turn) {
    const auto address = [&](Index index, int n) {
      return const_cast<Complex*>(site(index / 2, turn + turns * n));
    };
    Halo::faces(geometry, depth)
        .refresh(parity.value_or(both_parities[turn]), shape().sources / turns,
                 shape().components() * sizeof(Complex), address);
  }
}

}  // namespace wcg
