#include "gauge/heat_bath.h"

#include "gauge/paths.h"
#include "gauge/su2.h"

namespace wcg {
namespace {

constexpr std::array<std::array<int, 2>, 3> subgroups{{{0, 1}, {1, 2}, {0, 2}}};

void rotate_rows(ColourMatrix& m, int i, int j, const Su2& g) {
  const Eigen::RowVector3cd upper = m.row(i);
  m.row(i) = g.a * upper + g.b * m.row(j);
  m.row(j) = std::conj(g.a) * m.row(j) - std::conj(g.b) * upper;
}

/// In each subgroup the link's plaquettes have the real trace strength * Re v.a plus a constant,
/// and choose(strength, v) gives the new v.
template <typename Choose>
void update_link(const SiteCall& at, const Choose& choose) {
  ColourMatrix u = matrix(at.input(0), at.x, at.mu);
  ColourMatrix loops = plaquettes_of_link(at.input(0), at.x, at.mu);
  for (const auto [i, j] : subgroups) {
    const Complex a = loops(i, i) + std::conj(loops(j, j));
    const Complex b = loops(i, j) - std::conj(loops(j, i));
    const double strength = std::sqrt(std::norm(a) + std::norm(b));
    const Su2 v = strength > 0 ? Su2{a / strength, b / strength} : Su2{};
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
                              .is_random = true};

void overrelax_at(SiteCall& at) {
  update_link(at, [](double /*strength*/, const Su2& v) { return v.adjoint(); });
}

const Kernel overrelaxation_kernel{.name = "over-relaxation",
                                   .shader = "gauge/local_update.glsl",
                                   .on_host = overrelax_at,
                                   .domain = Kernel::Domain::checkerboard,
                                   .inputs = {{"links", two_row_links}},
                                   .outputs = {{"links", two_row_links}}};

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
