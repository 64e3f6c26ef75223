// Puts the parts of a ReferenceOperator together into stencils.

#include <Eigen/Core>

#include "cpu/backend.h"

namespace wcg::cpu {

Sums Backend::apply(const DiracTerms& terms, const Stencil& stencil, const Update& update) {
  const ReferenceOperator parts = reference_operator(terms.action.kind);
  Hopping* const hopping = hopping_for(code_, parts.hopping);
  const HostField& neighbours = on_host(*stencil.neighbours);
  const bool whole = stencil.is_whole();
  const auto* local = whole ? &neighbours : dynamic_cast<const HostField*>(stencil.local);
  const bool solve = stencil.form == Stencil::Form::solve;
  const double factor = solve ? -terms.action.hopping_factor() : terms.action.hopping_factor();
  neighbours.refresh_faces(terms.action.reach());

  return sweep(update, [&](int part, Index begin, Index end, Complex* out, Complex* spare) {
    const Rows rows{whole ? both_parities[part % 2] : stencil.parity(), stencil.adjoint, begin,
                    end};
    const Index size = (end - begin) * neighbours.type().components();
    Eigen::Map<Eigen::VectorXcd> value(out, size);
    if (stencil.hops) {
      hopping(terms, rows, neighbours.site(0, whole ? part ^ 1 : part), out);
    } else {
      value.setZero();
    }
    if (local == nullptr) {
      value *= factor;
    } else {
      const Complex* within_site = local->site(begin, part);
      if (!solve && parts.diagonal != unit_diagonal) {
        std::copy_n(within_site, size, spare);
        parts.diagonal(terms, rows, spare);
        within_site = spare;
      }
      value = factor * value + Eigen::Map<const Eigen::VectorXcd>(within_site, size);
    }
    if (solve) parts.inverse_diagonal(terms, rows, out);
    apply_chirality(stencil.chirality, {out, out + size});
  });
}

}  // namespace wcg::cpu
