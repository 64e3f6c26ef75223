#include "gauge/heat_bath.h"

#include "gauge/paths.h"
#include "gauge/subgroups.h"

namespace wcg {
namespace {

/// In each subgroup the link's plaquettes have the real trace strength * Re v.a plus a constant,
/// and choose(strength, v) gives the new v.
template <typename Choose>
void update_link(const SiteCall& at, const Choose& choose) {
  ColourMatrix u = matrix(at.input(0), at.x, at.mu);
  ColourMatrix loops = plaquettes_of_link(at.input(0), at.x, at.mu);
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

void heat_bath_at(SiteCall& at) {
  SiteRandom random(*at.call.random, at.geometry().global(at.x).index);
  update_link(at, [&](double strength, const Su2& v) {
    return draw_su2(at.parameter(0) / colours * strength, random).value_or(v);
  });
}

// On random links, this coupling takes both ways of drawing.
const Kernel heat_bath_kernel{.name = "heat bath",
                              .shader = "gauge/local_update.glsl",
                              .on_host = heat_bath_at,
                              .domain = Kernel::Domain::checkerboard,
                              .inputs = {{"links", two_row_links}},
                              .outputs = {{"links", two_row_links}},
                              .parameters = {{"beta", 0.9}, {"most_trials", most_su2_trials}},
                              .variant = "HEAT_BATH",
                              .is_random = true,
                              .has_outliers = true};

void overrelax_at(SiteCall& at) {
  update_link(at, [](double /*strength*/, const Su2& v) { return v.adjoint(); });
}

const Kernel overrelaxation_kernel{.name = "over-relaxation",
                                   .shader = "gauge/local_update.glsl",
                                   .on_host = overrelax_at,
                                   .domain = Kernel::Domain::checkerboard,
                                   .inputs = {{"links", two_row_links}},
                                   .outputs = {{"links", two_row_links}},
                                   .has_outliers = true};

}  // namespace

void heat_bath_sweep(Field& links, double beta, const RandomOptions& random, Index sweep) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const RandomStream stream(random, RandomUse::heat_bath, dimensions * sweep + mu);
    links.backend().run(heat_bath_kernel,
                        {{&links}, {&links}, {beta, most_su2_trials}, mu, stream});
  }
}

void overrelaxation_sweep(Field& links) {
  for (int mu = 0; mu < dimensions; ++mu)
    links.backend().run(overrelaxation_kernel, {{&links}, {&links}, {}, mu});
}

Kernels heat_bath_kernels() { return {&heat_bath_kernel, &overrelaxation_kernel}; }

}  // namespace wcg
