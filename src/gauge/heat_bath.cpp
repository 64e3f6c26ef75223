#include "gauge/heat_bath.h"

#include "gauge/paths.h"
#include "gauge/subgroups.h"

namespace wcg {
namespace {

/// Links of one direction and parity share a rectangle if they are two steps apart across it, or
/// one along and one across. No two of a class do. Pairs of sites take two shades in turn, and a
/// third where a pair is left over.
int class_of_link(const SiteCall& at, int shades) {
  const Coordinates x = at.geometry().global(at.x).x;
  const Extents& lattice = at.geometry().lattice();
  int shade = 0;
  for (int nu = 0; nu < dimensions; ++nu) {
    if (nu != at.mu) shade += lattice[nu] % 4 == 2 && x[nu] >= lattice[nu] - 2 ? 2 : x[nu] / 2 % 2;
  }
  return x[at.mu] % 2 + 2 * (shade % shades);
}

/// In each subgroup the link's loops have the real trace strength * Re v.a plus a constant,
/// and choose(strength, v) gives the new v.
template <bool has_rectangles, typename Choose>
void update_link(const SiteCall& at, const Choose& choose) {
  // The parameters of rectangles come last.
  const auto from_end = [&](int n) { return at.call.parameters.end()[-n]; };
  if (has_rectangles && class_of_link(at, static_cast<int>(from_end(1))) != from_end(2)) return;
  ColourMatrix u = matrix(at.input(0), at.x, at.mu);
  ColourMatrix loops = plaquettes_of_link(at.input(0), at.x, at.mu);
  if (has_rectangles) loops += from_end(3) * rectangles_of_link(at.input(0), at.x, at.mu);
  for (const auto [i, j] : subgroups) {
    const auto [strength, v] = SubgroupPart(loops, i, j);
    const Su2 g = choose(strength, v) * v.adjoint();
    rotate_rows(u, i, j, g);
    rotate_rows(loops, i, j, g);
  }
  Link& link = at.output(0).at<Link>(at.x, at.mu);
  matrix(link) = u;
  reunitarize(link);
}

template <bool has_rectangles>
void heat_bath_at(SiteCall& at) {
  SiteRandom random(*at.call.random, at.geometry().global(at.x).index);
  update_link<has_rectangles>(at, [&](double strength, const Su2& v) {
    return draw_su2(at.parameter(0) / colours * strength, random).value_or(v);
  });
}

// On random links, this coupling takes both ways of drawing.
const Kernel heat_bath_kernel{.name = "heat bath",
                              .shader = "gauge/local_update.glsl",
                              .on_host = heat_bath_at<false>,
                              .domain = Kernel::Domain::checkerboard,
                              .inputs = {{"links", two_row_links}},
                              .outputs = {{"links", two_row_links}},
                              .parameters = {{"beta", 0.9}, {"most_trials", most_su2_trials}},
                              .variant = "HEAT_BATH",
                              .is_random = true,
                              .has_outliers = true};

template <bool has_rectangles>
void overrelax_at(SiteCall& at) {
  update_link<has_rectangles>(at, [](double /*strength*/, const Su2& v) { return v.adjoint(); });
}

const Kernel overrelaxation_kernel{.name = "over-relaxation",
                                   .shader = "gauge/local_update.glsl",
                                   .on_host = overrelax_at<false>,
                                   .domain = Kernel::Domain::checkerboard,
                                   .inputs = {{"links", two_row_links}},
                                   .outputs = {{"links", two_row_links}},
                                   .has_outliers = true};

Kernel with_rectangles(Kernel kernel, const char* name, void (*on_host)(SiteCall&)) {
  kernel.name = name;
  kernel.on_host = on_host;
  kernel.parameters.insert(kernel.parameters.end(),
                           {{"rectangle_weight", -0.1}, {"link_class", 1}, {"shades", 3}});
  kernel.table = rectangle_table();
  return kernel;
}

const Kernel improved_heat_bath_kernel =
    with_rectangles(heat_bath_kernel, "heat bath with rectangles", heat_bath_at<true>);
const Kernel improved_overrelaxation_kernel =
    with_rectangles(overrelaxation_kernel, "over-relaxation with rectangles", overrelax_at<true>);

void update_each_class(const Kernel& kernel, Call call, GaugeAction action) {
  Field& links = *call.outputs[0];
  const auto leaves_a_pair = [](int extent) { return extent % 4 == 2; };
  const int shades = std::ranges::any_of(links.geometry().lattice(), leaves_a_pair) ? 3 : 2;
  call.parameters.insert(call.parameters.end(),
                         {rectangle_weight(action) / plaquette_weight(action), 0, 1.0 * shades});
  for (int link_class = 0; link_class < 2 * shades; ++link_class) {
    call.parameters.end()[-2] = link_class;
    links.backend().run(kernel, call);
  }
}

}  // namespace

void require_local_updates(GaugeAction action, const Geometry& geometry) {
  geometry.require_depth(reach_of(action));
  if (std::ranges::min(geometry.lattice()) > reach_of(action)) return;
  throw InputError(
      "the heat bath of `gauge_action {}` needs a lattice of 4 or more sites each way, not {}",
      name(action), to_string(geometry.lattice()));
}

void heat_bath_sweep(Field& links, double beta, const RandomOptions& random, Index sweep,
                     GaugeAction action) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const RandomStream stream(random, RandomUse::heat_bath, dimensions * sweep + mu);
    const Call call{
        {&links}, {&links}, {beta * plaquette_weight(action), most_su2_trials}, mu, stream};
    if (action == GaugeAction::wilson) {
      links.backend().run(heat_bath_kernel, call);
    } else {
      update_each_class(improved_heat_bath_kernel, call, action);
    }
  }
}

void overrelaxation_sweep(Field& links, GaugeAction action) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const Call call{{&links}, {&links}, {}, mu};
    if (action == GaugeAction::wilson) {
      links.backend().run(overrelaxation_kernel, call);
    } else {
      update_each_class(improved_overrelaxation_kernel, call, action);
    }
  }
}

Kernels heat_bath_kernels() { return {&heat_bath_kernel, &overrelaxation_kernel}; }

Kernels improved_heat_bath_kernels() {
  return {&improved_heat_bath_kernel, &improved_overrelaxation_kernel};
}

}  // namespace wcg
