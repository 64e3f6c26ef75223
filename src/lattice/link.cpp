#include "lattice/link.h"

#include <bit>
#include <cstdint>
#include <limits>

#include "lattice/eigen_views.h"

namespace wcg {

void reunitarize(Link& u) {
  auto m = matrix(u);
  m.row(0).normalize();
  m.row(1) -= m.row(0).dot(m.row(1)) * m.row(0);
  m.row(1).normalize();
  rebuild_third_row(u);
}

Link cut_to_single(Link u) {
  const auto cut = [](double x) {
    constexpr int lost = std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) >> lost << lost);
  };
  for (Complex& element : u) element = {cut(element.real()), cut(element.imag())};
  return u;
}

}  // namespace wcg
