#include "fermion/clover_derivative.h"

#include "gauge/paths.h"
#include "gauge/su3.h"
#include "lattice/gamma.h"

namespace wcg {
namespace {

constexpr int plane_of(int mu, int nu) { return nu * (nu - 1) / 2 + mu; }

void leaf_derivative_at(SiteCall& at) {
  const Eigen::Map<const Spinor> left(at.vector_in(0, at.x, 0));
  const Eigen::Map<const Spinor> right(at.vector_in(1, at.x, 0));
  for (int nu = 1; nu < dimensions; ++nu) {
    for (int mu = 0; mu < nu; ++mu) {
      const Spinor turned = gamma(mu) * (gamma(nu) * right);
      const ColourMatrix outer = turned.transpose() * left.conjugate();
      matrix(at.output(0), at.x, plane_of(mu, nu)) =
          matrix(at.input(2), at.x, plane_of(mu, nu)) -
          at.parameter(0) / 8 * (outer - outer.adjoint());
    }
  }
}

const Kernel leaf_derivative_kernel{.name = "clover term: derivative by its leaves",
                                    .shader = "fermion/leaf_derivative.glsl",
                                    .on_host = leaf_derivative_at,
                                    .domain = Kernel::Domain::sites,
                                    .inputs = {{"left", FieldType::vectors(4, Subset::whole)},
                                               {"right", FieldType::vectors(4, Subset::whole)},
                                               {"sum", leaf_derivative_type()}},
                                    .outputs = {{"sum", leaf_derivative_type()}},
                                    .parameters = {{"strength", 1.3}}};

// Each plaquette of the link is a leaf at each of its four corners. Those below it turn the other
// way.
[[gnu::flatten]] void pull_back_leaves_at(SiteCall& at) {
  const HostField& links = at.input(0);
  const Geometry& geometry = at.geometry();
  const int mu = at.mu;
  const Site ahead = geometry.neighbour(at.x, mu, 1);
  ColourMatrix staples = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const auto leaf = [&](const Site& x) {
      return matrix(at.input(1), x, plane_of(std::min(mu, nu), std::max(mu, nu)));
    };
    for (const int side : {1, -1}) {
      const auto staple = [&](const ColourMatrix& middle) {
        return staple_on(side, links, at.x, mu, nu, middle);
      };
      const Site beside = geometry.neighbour(at.x, nu, side);
      const ColourMatrix middle = matrix(links, beside, mu);
      const ColourMatrix plain = staple(middle);
      staples +=
          (mu < nu ? side : -side) *
          (leaf(at.x) * plain + plain * leaf(ahead) +
           staple(leaf(beside) * middle + middle * leaf(geometry.neighbour(ahead, nu, side))));
    }
  }
  const ColourMatrix loops = matrix(links, at.x, mu) * ColourMatrix(staples.adjoint());
  at.output(0).at<AlgebraElement>(at.x, mu) =
      algebra_element(algebra_at(at.input(2), at.x, mu) + algebra_part(loops));
}

const Kernel pull_back_leaves_kernel{.name = "clover leaves: derivative",
                                     .shader = "fermion/pull_back_leaves.glsl",
                                     .on_host = pull_back_leaves_at,
                                     .domain = Kernel::Domain::links,
                                     .inputs = {{"links", two_row_links},
                                                {"leaves", leaf_derivative_type()},
                                                {"sum", FieldType::algebra()}},
                                     .outputs = {{"sum", FieldType::algebra()}}};

}  // namespace

void add_leaf_derivative(Field& by_leaves, double strength, const Field& left, const Field& right) {
  by_leaves.backend().run(leaf_derivative_kernel,
                          {.inputs = {&left, &right, &by_leaves},
                           .outputs = {&by_leaves},
                           .parameters = {strength},
                           .parity = static_cast<Parity>(left.type().subset)});
}

void pull_back_leaves(const Field& links, const Field& by_leaves, Field& sum) {
  sum.backend().run(pull_back_leaves_kernel, {{&links, &by_leaves, &sum}, {&sum}});
}

Kernels clover_derivative_kernels() { return {&leaf_derivative_kernel, &pull_back_leaves_kernel}; }

}  // namespace wcg
