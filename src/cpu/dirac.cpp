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
    Eigen::Map<Eigen::VectorXcd> value(out, size);
    if (stencil.hops) {
      twin_.hopping(data_, rows, neighbours.site(0, whole ? source ^ 1 : source), out);
    } else {
      value.setZero();
    }

    if (local == nullptr) {
      value *= factor;
    } else {
      const Complex* within_site = local->site(begin, source);
      BlockBuffer buffer;
      if (!solve && twin_.diagonal != unit_diagonal) {
        std::copy_n(within_site, size, buffer.data());
        twin_.diagonal(data_, rows, buffer.data());
        within_site = buffer.data();
      }
      value = factor * value + Eigen::Map<const Eigen::VectorXcd>(within_site, size);
    }
    if (solve) twin_.inverse_diagonal(data_, rows, out);
    apply_chirality(stencil.chirality, {out, out + size});
  });
}

}  // namespace wcg::cpu
