#include "gauge/gauge_action.h"

#include "gauge/moving_links.h"
#include "gauge/paths.h"
#include "gauge/su3.h"

namespace wcg {
namespace {

void rectangles_at(SiteCall& at) {
  for (int mu = 0; mu < dimensions; ++mu) {
    // A link lies in 18 rectangles, and each has 6 links.
    at.sums.dot += (18 - rectangles_of_link(at.input(0), at.x, mu).trace().real() / colours) / 6;
  }
}

const Kernel rectangles_kernel{.name = "rectangles",
                               .shader = "gauge/rectangle_action.glsl",
                               .on_host = rectangles_at,
                               .domain = Kernel::Domain::sites,
                               .inputs = {{"links", two_row_links}},
                               .table = rectangle_table(),
                               .has_sums = true,
                               .has_doubles = true};

void rectangle_derivative_at(SiteCall& at) {
  const ColourMatrix loops = rectangles_of_link(at.input(0), at.x, at.mu);
  at.output(0).at<AlgebraElement>(at.x, at.mu) = algebra_element(
      algebra_at(at.input(1), at.x, at.mu) + at.parameter(0) / colours * algebra_part(loops));
}

const Kernel rectangle_derivative_kernel{
    .name = "rectangle derivative",
    .shader = "gauge/rectangle_derivative.glsl",
    .on_host = rectangle_derivative_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"links", two_row_links}, {"sum", FieldType::algebra()}},
    .outputs = {{"sum", FieldType::algebra()}},
    .parameters = {{"factor", 0.7}},
    .table = rectangle_table()};

}  // namespace

std::string to_string(GaugeAction action, double beta) {
  return fmt::format("{} gauge action, beta {}", name(action), beta);
}

double gauge_action_of(const Field& links, GaugeAction action) {
  links.geometry().require_depth(reach_of(action));
  const double plaquettes = plaquette_action(links).values().numbers()[0];
  if (action == GaugeAction::wilson) return plaquettes;
  const double rectangles =
      links.backend().run(rectangles_kernel, {{&links}}).values().numbers()[0];
  return plaquette_weight(action) * plaquettes + rectangle_weight(action) * rectangles;
}

void add_gauge_derivative(Field& sum, double factor, const Field& links, GaugeAction action,
                          double keep, bool open) {
  links.geometry().require_depth(reach_of(action));
  add_plaquette_derivative(sum, factor * plaquette_weight(action), links, keep, open);
  if (action == GaugeAction::wilson) return;
  sum.backend().run(rectangle_derivative_kernel,
                    {{&links, &sum}, {&sum}, {factor * rectangle_weight(action)}});
}

Kernels rectangle_kernels() { return {&rectangles_kernel, &rectangle_derivative_kernel}; }

}  // namespace wcg
