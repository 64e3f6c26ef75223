#include <Eigen/Core>

#include "cpu/backend.h"

namespace wcg::cpu {

// The matrices are in single precision, and so is their arithmetic: they only precondition.
Sums Backend::apply(const CoarseStencil& stencil, const Update& update) {
  const int size = update.result->type().components();
  if (stencil.neighbours != nullptr) on_host(*stencil.neighbours).refresh_faces(1);

  return sweep(update, [&](int source, Index begin, Index end, Complex* out, Complex* /*spare*/) {
    const auto vector_at = [&](const Field& field, const Site& x) {
      return Eigen::Map<const Eigen::VectorXcd>(host_element<Complex>(field, x, source), size)
          .cast<std::complex<float>>();
    };
    const auto matrix_at = [&](const Field& field, const Site& x) {
      return Eigen::Map<const Eigen::MatrixXcf>(host_element<std::complex<float>>(field, x), size,
                                                field.type().slices);
    };
    Eigen::VectorXcf around(coarse_steps * size);
    Eigen::VectorXcf sum(size);
    for (Index row = begin; row < end; ++row, out += size) {
      const Site x = geometry_.site(stencil.parity, row);
      sum.setZero();
      if (stencil.neighbours != nullptr && geometry_.owns(x)) {
        for (int d = 0; d < coarse_steps; ++d) {
          around.segment(Index{d} * size, size) =
              vector_at(*stencil.neighbours, geometry_.neighbour(x, d / 2, d % 2 == 0 ? 1 : -1));
        }
        sum = matrix_at(*stencil.links, x) * around * static_cast<float>(stencil.hopping_factor);
      }
      if (stencil.local != nullptr)
        sum += matrix_at(*stencil.blocks, x) * vector_at(*stencil.local, x);
      Eigen::Map<Eigen::VectorXcd>(out, size) = sum.cast<Complex>();
    }
  });
}

}  // namespace wcg::cpu
