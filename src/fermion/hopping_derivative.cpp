#include "fermion/fermion_operator.h"
#include "gauge/su3.h"
#include "lattice/gamma.h"

namespace wcg {
namespace {

/// The sum over spins of (G far) near^dagger, where G is what multiplies U_mu(x) in the hopping
/// term, or for a `dagger` of -1 in its adjoint.
ColourMatrix hop_outer_product(const SiteCall& at, double dagger) {
  const Complex* near = &at.input(1).at<Complex>(at.x);
  const Complex* far = &at.input(2).at<Complex>(at.geometry().neighbour(at.x, at.mu, 1));
  if (at.input(1).type().spins == 1) {
    int steps_before = 0;
    for (int nu = 0; nu < at.mu; ++nu) steps_before += at.x.x[nu];
    const double eta = steps_before % 2 == 0 ? dagger : -dagger;
    return eta * Eigen::Map<const ColourVector>(far) *
           Eigen::Map<const ColourVector>(near).adjoint();
  }
  const Spinor psi = Eigen::Map<const Spinor>(far);
  const Spinor projected = psi - dagger * (gamma(at.mu) * psi);
  return projected.transpose() * Eigen::Map<const Spinor>(near).conjugate();
}

void hopping_derivative_at(SiteCall& at) {
  const double sign = at.geometry().crosses_time_boundary(at.x, at.mu, 1) ? at.parameter(2) : 1;
  const ColourMatrix loop =
      matrix(at.input(0), at.x, at.mu) * hop_outer_product(at, at.parameter(1));
  at.output(0).at<AlgebraElement>(at.x, at.mu) = algebra_element(
      algebra_at(at.input(3), at.x, at.mu) - at.parameter(0) * sign * algebra_part(loop));
}

Kernel hopping_derivative(const char* name, int spins) {
  const FieldType vector = FieldType::vectors(spins, Subset::whole);
  return {.name = name,
          .shader = "fermion/hopping_derivative.glsl",
          .on_host = hopping_derivative_at,
          .domain = Kernel::Domain::links,
          .inputs = {{"links", two_row_links},
                     {"near", vector},
                     {"far", vector, true},
                     {"sum", FieldType::algebra()}},
          .outputs = {{"sum", FieldType::algebra()}},
          .parameters = {{"factor", 0.3}, {"dagger", -1}, {"boundary_sign", -1}}};
}

const Kernel wilson_derivative_kernel = hopping_derivative("Wilson hopping derivative", 4);
const Kernel staggered_derivative_kernel = hopping_derivative("staggered hopping derivative", 1);

}  // namespace

// A link that leaves a site of `right` enters as its adjoint, so there the two fields trade places.
void FermionOperator::add_derivative(Field& sum, double factor, Parity parity, const Field& left,
                                     const Field& right) const {
  if (!action_.keeps_links())
    throw Error("the hopping term of {} has no derivative", name(action_.kind));
  for (const bool at_left : {true, false}) {
    backend_->run(
        action_.is_staggered() ? staggered_derivative_kernel : wilson_derivative_kernel,
        {.inputs = {&links_->field(), at_left ? &left : &right, at_left ? &right : &left, &sum},
         .outputs = {&sum},
         .parameters = {factor * action_.hopping_factor(), at_left ? 1.0 : -1.0,
                        action_.boundary_sign()},
         .parity = at_left ? parity : opposite(parity)});
  }
}

Kernels hopping_derivative_kernels() {
  return {&wilson_derivative_kernel, &staggered_derivative_kernel};
}

}  // namespace wcg
