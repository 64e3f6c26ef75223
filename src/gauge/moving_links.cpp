#include "gauge/moving_links.h"

#include "gauge/paths.h"
#include "gauge/su3.h"
#include "lattice/gauge_observables.h"

namespace wcg {
namespace {

void plaquette_at(SiteCall& at) {
  for (int nu = 1; nu < dimensions; ++nu) {
    for (int mu = 0; mu < nu; ++mu)
      at.sums.dot += 1 - plaquette_trace(at.input(0), at.x, mu, nu) / colours;
  }
}

const Kernel plaquette_kernel{.name = "plaquette",
                              .shader = "gauge/plaquette.glsl",
                              .on_host = plaquette_at,
                              .domain = Kernel::Domain::sites,
                              .inputs = {{"links", two_row_links}},
                              .has_sums = true,
                              .has_doubles = true};

void polyakov_at(SiteCall& at) {
  if (at.x.x[time_direction] != 0) return;
  ColourMatrix line = ColourMatrix::Identity();
  for (int t = 0; t < at.parameter(0); ++t) {
    line *= matrix(at.input(0), at.geometry().neighbour(at.x, time_direction, t), time_direction);
  }
  at.sums.dot += line.trace();
}

const Kernel polyakov_kernel{.name = "Polyakov loop",
                             .shader = "gauge/polyakov.glsl",
                             .on_host = polyakov_at,
                             .domain = Kernel::Domain::sites,
                             .inputs = {{"links", two_row_links}},
                             .parameters = {{"steps_in_time", 2}},
                             .has_sums = true,
                             .has_doubles = true};

void plaquette_derivative_at(SiteCall& at) {
  const double time_weight = at.geometry().depth_in_time(at.x) < at.parameter(2) ? 2 : 1;
  ColourMatrix sum = at.parameter(0) / colours *
                     algebra_part(plaquettes_of_link(at.input(0), at.x, at.mu, time_weight));
  if (at.parameter(1) != 0) sum += at.parameter(1) * algebra_at(at.input(1), at.x, at.mu);
  at.output(0).at<AlgebraElement>(at.x, at.mu) = algebra_element(sum);
}

const Kernel plaquette_derivative_kernel{
    .name = "plaquette derivative",
    .shader = "gauge/plaquette_derivative.glsl",
    .on_host = plaquette_derivative_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"links", two_row_links}, {"sum", FieldType::algebra()}},
    .outputs = {{"sum", FieldType::algebra()}},
    .parameters = {{"factor", 0.7}, {"keep", -1.3}, {"boundary_depth", 1}}};

void exponentiate_at(SiteCall& at) {
  Link& moved = at.output(0).at<Link>(at.x, at.mu);
  matrix(moved) = exponential(at.parameter(0) * algebra_at(at.input(1), at.x, at.mu)) *
                  matrix(at.input(0), at.x, at.mu);
  if (at.parameter(1) != 0) reunitarize(moved);
}

const Kernel exponentiate_kernel{
    .name = "exponential",
    .shader = "gauge/exponentiate.glsl",
    .on_host = exponentiate_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"links", two_row_links}, {"exponents", FieldType::algebra()}},
    .outputs = {{"links", two_row_links}},
    .parameters = {{"time", 0.3}, {"unitary", 1}}};

void reunitarize_at(SiteCall& at) {
  reunitarize(at.output(0).at<Link>(at.x, at.mu) = at.input(0).at<Link>(at.x, at.mu));
}

const Kernel reunitarize_kernel{.name = "reunitarization",
                                .shader = "gauge/reunitarize.glsl",
                                .on_host = reunitarize_at,
                                .domain = Kernel::Domain::links,
                                .inputs = {{"links", two_row_links}},
                                .outputs = {{"links", two_row_links}},
                                .has_doubles = true};

void clear_at(SiteCall& at) {
  HostField& field = at.output(0);
  for (int n = 0; n < field.type().slices; ++n)
    std::fill_n(&field.at<double>(at.x, n), field.type().reals(), 0);
}

const Kernel clear_links_kernel{.name = "clearing links",
                                .shader = "gauge/clear.glsl",
                                .on_host = clear_at,
                                .domain = Kernel::Domain::sites,
                                .inputs = {},
                                .outputs = {{"cleared", FieldType::links()}}};
const Kernel clear_algebra_kernel{.name = "clearing the algebra",
                                  .shader = "gauge/clear.glsl",
                                  .on_host = clear_at,
                                  .domain = Kernel::Domain::sites,
                                  .inputs = {},
                                  .outputs = {{"cleared", FieldType::algebra()}},
                                  .variant = "ALGEBRA"};

}  // namespace

void clear(Field& derivative) {
  derivative.backend().run(
      derivative.type().kind == Kind::algebra ? clear_algebra_kernel : clear_links_kernel,
      {.inputs = {}, .outputs = {&derivative}});
}

FieldType moving_link_type(const Backend& backend) {
  const Storage two_rows{Precision::single, 12};
  return FieldType::links(backend.supports(two_rows) ? two_rows : Storage{});
}

Sums plaquette_action(const Field& links) {
  return links.backend().run(plaquette_kernel, {{&links}});
}

double mean_plaquette(const Sums& action, const Geometry& geometry) {
  return 1 - action.values().numbers()[0] / static_cast<double>(6 * geometry.lattice_volume());
}

Complex resident_polyakov_loop(const Field& links) {
  const Geometry& geometry = links.geometry();
  if (geometry.grid()[time_direction] > 1) return polyakov_loop(GaugeField::of(links));
  const int times = geometry.extent(time_direction);
  const Complex sum = links.backend()
                          .run(polyakov_kernel, {.inputs = {&links}, .parameters = {1.0 * times}})
                          .values()
                          .dot;
  return sum * (1.0 * times / static_cast<double>(colours * geometry.lattice_volume()));
}

void add_plaquette_derivative(Field& sum, double factor, const Field& links, double keep,
                              bool open) {
  sum.backend().run(plaquette_derivative_kernel,
                    {{&links, &sum}, {&sum}, {factor, keep, open ? 1.0 : 0.0}});
}

void exponentiate(const Field& exponents, double time, const Field& from, Field& to, bool unitary) {
  to.backend().run(exponentiate_kernel, {{&from, &exponents}, {&to}, {time, unitary ? 1.0 : 0.0}});
}

void reunitarize(Field& links) { links.backend().run(reunitarize_kernel, {{&links}, {&links}}); }

Kernels moving_link_kernels() {
  return {&plaquette_kernel,    &polyakov_kernel,    &plaquette_derivative_kernel,
          &exponentiate_kernel, &reunitarize_kernel, &clear_links_kernel,
          &clear_algebra_kernel};
}

}  // namespace wcg
