#include "cpu/dirac.h"

#include <Eigen/Core>

namespace wcg::cpu {

Sums Dirac::apply(const Stencil& stencil, const Update& update) {
  const auto& neighbours = dynamic_cast<const HostField&>(*stencil.neighbours);
  const bool whole = stencil.form == Stencil::Form::whole;
  const auto* local = whole ? &neighbours : dynamic_cast<const HostField*>(stencil.local);
  const bool solve = stencil.form == Stencil::Form::solve;
  const double factor = solve ? -data_.action.hopping_factor() : data_.action.hopping_factor();
  neighbours.refresh_ghosts(data_.geometry(), stencil.parity_of_neighbours(), data_.action.reach());

  return backend_.apply(update, [&](int source, Index begin, Index end, Complex* out) {
    const Rows rows{whole ? both_parities[source % 2] : stencil.parity, stencil.adjoint, begin,
                    end};
    const Index size = (end - begin) * neighbours.shape().components();
    alignas(64) Eigen::Matrix<Complex, Eigen::Dynamic, 1, 0, most_block_values> hopped(size);
    if (!stencil.hops) hopped.setZero();
    if (stencil.hops)
      twin_.hopping(data_, rows, neighbours.site(0, whole ? source ^ 1 : source), hopped.data());

    if (local != nullptr) {
      std::copy_n(local->site(begin, source), size, out);
      if (!solve) twin_.diagonal(data_, rows, out);
    }
    Eigen::Map<Eigen::VectorXcd>(out, size) += factor * hopped;
    if (solve) twin_.inverse_diagonal(data_, rows, out);
    apply_chirality(stencil.chirality, {out, out + size});
  });
}

}  // namespace wcg::cpu
