// The map is U -> exp(X) U, with X = -3 rho dW. For a derivative G by the new links, let
//   L = the integral of exp(-s X) G exp(s X) over s from 0 to 1.
// The derivative by the old links is then G plus the change of X under U -> (1 + L) U.

#include "gauge/stout.h"

#include "gauge/moving_links.h"
#include "gauge/paths.h"
#include "gauge/smearing.h"
#include "gauge/su3.h"

namespace wcg {
namespace {

void average_rotation_at(SiteCall& at) {
  const ColourMatrix x = algebra_at(at.input(0), at.x, at.mu);
  const ColourMatrix g = algebra_at(at.input(1), at.x, at.mu);
  ColourMatrix sum = g;
  for (int n = static_cast<int>(at.parameter(0)); n > 1; --n)
    sum = g + (sum * x - x * sum) * (1.0 / n);
  at.output(0).at<AlgebraElement>(at.x, at.mu) = algebra_element(sum);
}

const Kernel average_rotation_kernel{
    .name = "stout: derivative of the exponential",
    .shader = "gauge/average_rotation.glsl",
    .on_host = average_rotation_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"exponents", FieldType::algebra()}, {"derivative", FieldType::algebra()}},
    .outputs = {{"exponents", FieldType::algebra()}},
    .parameters = {{"terms", 4}}};

void pull_back_at(SiteCall& at) {
  const HostField& links = at.input(0);
  const auto turn = [&](const Site& x, int mu) { return algebra_at(at.input(1), x, mu); };
  const int mu = at.mu;
  const Site ahead = at.geometry().neighbour(at.x, mu, 1);
  ColourMatrix staples_change = ColourMatrix::Zero();
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu == mu) continue;
    const Site above = at.geometry().neighbour(at.x, nu, 1);
    const Site below = at.geometry().neighbour(at.x, nu, -1);
    const ColourMatrix top = matrix(links, above, mu);
    const ColourMatrix bottom = matrix(links, below, mu);
    const ColourMatrix upper = upper_staple(links, at.x, mu, nu, top);
    staples_change += turn(at.x, nu) * upper - upper * turn(ahead, nu) +
                      upper_staple(links, at.x, mu, nu, turn(above, mu) * top);
    staples_change += lower_staple(links, at.x, mu, nu,
                                   (turn(below, mu) - turn(below, nu)) * bottom +
                                       bottom * turn(at.geometry().neighbour(ahead, nu, -1), nu));
  }
  const ColourMatrix change = turn(at.x, mu) * plaquettes_of_link(links, at.x, mu) +
                              matrix(links, at.x, mu) * staples_change.adjoint();
  at.output(0).at<AlgebraElement>(at.x, mu) =
      algebra_element(algebra_at(at.input(3), at.x, mu) + algebra_at(at.input(2), at.x, mu) -
                      at.parameter(0) * algebra_part(change));
}

const Kernel pull_back_kernel{.name = "stout: derivative of the staples",
                              .shader = "gauge/stout_pull_back.glsl",
                              .on_host = pull_back_at,
                              .domain = Kernel::Domain::links,
                              .inputs = {{"links", two_row_links},
                                         {"turns", FieldType::algebra(), true},
                                         {"derivative", FieldType::algebra()},
                                         {"sum", FieldType::algebra()}},
                              .outputs = {{"sum", FieldType::algebra()}},
                              .parameters = {{"rho", 0.1}}};

}  // namespace

void StoutStep::forward(const Field& from, Field& to) const {
  copy(from, to);
  smear_links(to, {LinkSmearing::Kind::stout, {rho_}, 1});
}

void StoutStep::pull_back(const Field& from, const Field& by_to, Field& by_from) const {
  constexpr double series_terms = 30;
  Backend& backend = by_from.backend();
  const auto turns = backend.make_field(FieldType::algebra(from.type().precision()));
  add_plaquette_derivative(*turns, -colours * rho_, from, 0);
  backend.run(average_rotation_kernel, {{turns.get(), &by_to}, {turns.get()}, {series_terms}});
  backend.run(pull_back_kernel, {{&from, turns.get(), &by_to, &by_from}, {&by_from}, {rho_}});
}

Kernels stout_kernels() { return {&average_rotation_kernel, &pull_back_kernel}; }

}  // namespace wcg
