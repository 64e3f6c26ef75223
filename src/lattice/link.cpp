#include "lattice/link.h"

#include "lattice/eigen_views.h"

namespace wcg {

void reunitarize(Link& u) {
  auto m = matrix(u);
  m.row(0).normalize();
  m.row(1) -= m.row(0).dot(m.row(1)) * m.row(0);
  m.row(1).normalize();
  rebuild_third_row(u);
}

}  // namespace wcg
