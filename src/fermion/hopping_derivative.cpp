#include "fermion/clover_derivative.h"
#include "fermion/fermion_operator.h"
#include "fermion/link_derivative.h"
#include "gauge/su3.h"
#include "lattice/gamma.h"

namespace wcg {
namespace {

double staggered_phase(const Site& x, int mu) {
  int steps_before = 0;
  for (int nu = 0; nu < mu; ++nu) steps_before += x.x[nu];
  return steps_before % 2 == 0 ? 1 : -1;
}

/// The sum over spins of (G far) near^dagger, where G is what multiplies U_mu(x) in the hopping
/// term, or for a `dagger` of -1 in its adjoint.
ColourMatrix hop_outer_product(const SiteCall& at, double dagger) {
  const Complex* near = &at.input(1).at<Complex>(at.x);
  const Complex* far = &at.input(2).at<Complex>(at.geometry().neighbour(at.x, at.mu, 1));
  if (at.input(1).type().spins == 1) {
    return dagger * staggered_phase(at.x, at.mu) * Eigen::Map<const ColourVector>(far) *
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

void hisq_derivative_at(SiteCall& at) {
  const auto steps = static_cast<int>(at.parameter(1));
  const double sign = at.geometry().crosses_time_boundary(at.x, at.mu, steps) ? at.parameter(2) : 1;
  const Eigen::Map<const ColourVector> near(at.vector_in(0, at.x, 0));
  const Eigen::Map<const ColourVector> far(
      at.vector_in(1, at.geometry().neighbour(at.x, at.mu, steps), 0));
  matrix(at.output(0), at.x, at.mu) =
      matrix(at.input(2), at.x, at.mu) +
      (at.parameter(0) * sign * staggered_phase(at.x, at.mu) * near) * far.adjoint();
}

const Kernel hisq_derivative_kernel{
    .name = "HISQ hopping derivative",
    .shader = "fermion/hisq_derivative.glsl",
    .on_host = hisq_derivative_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"near", FieldType::vectors(1, Subset::whole)},
               {"far", FieldType::vectors(1, Subset::whole), true},
               {"sum", FieldType::links()}},
    .outputs = {{"sum", FieldType::links()}},
    .parameters = {{"factor", 0.3}, {"steps", 3}, {"boundary_sign", -1}}};

/// `call` has the two vectors and their parity.
void add_hisq_derivative(LinkDerivative& derivative, const Action& action, double factor,
                         const Call& call) {
  const double epsilon = action.naik_epsilon;
  for (const auto& [sum, weight, steps] :
       {std::tuple(&derivative.by_fat_links(), 1.0, 1.0),
        {&derivative.by_unitary_links(), second_fat7(epsilon).link - second_fat7(0).link, 1.0},
        {&derivative.by_long_links(), naik_weight(epsilon), 3.0}}) {
    if (weight == 0) continue;
    sum->backend().run(hisq_derivative_kernel,
                       {.inputs = {call.inputs[0], call.inputs[1], sum},
                        .outputs = {sum},
                        .parameters = {factor * weight, steps, action.boundary_sign()},
                        .parity = call.parity});
  }
}

}  // namespace

// A link that leaves a site of `right` enters as its adjoint, so there the two fields trade places.
void FermionOperator::add_derivative(LinkDerivative& derivative, double factor, Parity parity,
                                     const Field& left, const Field& right) const {
  factor *= action_.hopping_factor();
  for (const bool at_left : {true, false}) {
    const Field* near = at_left ? &left : &right;
    const Field* far = at_left ? &right : &left;
    const Parity sites = at_left ? parity : opposite(parity);
    const double dagger = at_left ? 1 : -1;
    if (action_.traits().smeared) {
      add_hisq_derivative(derivative, action_, dagger * factor,
                          {.inputs = {near, far}, .parity = sites});
      continue;
    }
    Field& sum = derivative.by_smeared_links();
    backend_->run(action_.is_staggered() ? staggered_derivative_kernel : wilson_derivative_kernel,
                  {.inputs = {&smeared_links(), near, far, &sum},
                   .outputs = {&sum},
                   .parameters = {factor, dagger, action_.boundary_sign()},
                   .parity = sites});
  }
}

void FermionOperator::add_diagonal_derivative(LinkDerivative& derivative, double factor,
                                              const Field& left, const Field& right) const {
  if (clover_)
    add_leaf_derivative(derivative.by_clover_leaves(), factor * action_.kappa * action_.csw, left,
                        right);
}

Kernels hopping_derivative_kernels() {
  return {&wilson_derivative_kernel, &staggered_derivative_kernel, &hisq_derivative_kernel};
}

}  // namespace wcg
