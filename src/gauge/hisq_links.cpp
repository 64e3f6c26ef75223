// With S_a the two staples along a, and a, b, c the three directions across a link, Fat7 is
//   weight U + sum_a S_a [U / 16 + sum_b S_b [U / 64 + S_c U / 384]].
// One kernel takes each bracket, for one direction of the links at a time. Slice k of a bracket is
// for the direction across(mu, k).

#include "gauge/hisq_links.h"

#include <Eigen/LU>

#include "gauge/paths.h"

namespace wcg {
namespace {

constexpr FieldType bracket_type = FieldType::links({}, 3);

constexpr int across(int mu, int k) { return (mu + 1 + k) % dimensions; }

/// A real factor would keep Eigen from using vectors.
constexpr Complex weight(double factor) { return factor; }

[[gnu::always_inline]] inline auto own_link(const SiteCall& at) {
  return matrix(streamed(at.input(0), at.x.index, at.mu));
}

[[gnu::flatten]] void inner_bracket_at(SiteCall& at) {
  for (int c = 0; c < 3; ++c) {
    ColourMatrix sum = own_link(at) * weight(384.0 / 64);
    add_staples(sum, at.input(0), at.x, at.mu, across(at.mu, c), at.input(0), at.mu);
    matrix(at.output(0), at.x, c) = sum * weight(1.0 / 384);
  }
}

const Kernel inner_bracket_kernel{.name = "Fat7: inner staples",
                                  .shader = "gauge/fat_links.glsl",
                                  .on_host = inner_bracket_at,
                                  .domain = Kernel::Domain::sites,
                                  .inputs = {{"links", FieldType::links()}},
                                  .outputs = {{"smeared", bracket_type}},
                                  .variant = "INNER_BRACKET",
                                  .has_doubles = true};

[[gnu::flatten]] void outer_bracket_at(SiteCall& at) {
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const int c = (a + 2) % 3;
    ColourMatrix sum = own_link(at) * weight(1.0 / 16);
    add_staples(sum, at.input(0), at.x, at.mu, across(at.mu, b), at.input(1), c);
    add_staples(sum, at.input(0), at.x, at.mu, across(at.mu, c), at.input(1), b);
    matrix(at.output(0), at.x, a) = sum;
  }
}

const Kernel outer_bracket_kernel{
    .name = "Fat7: middle staples",
    .shader = "gauge/fat_links.glsl",
    .on_host = outer_bracket_at,
    .domain = Kernel::Domain::sites,
    .inputs = {{"links", FieldType::links()}, {"bracket", bracket_type}},
    .outputs = {{"smeared", bracket_type}},
    .variant = "OUTER_BRACKET",
    .has_doubles = true};

// A Lepage path is a staple on top of another on the same side.
[[gnu::flatten]] void fat_link_at(SiteCall& at) {
  const HostField& links = at.input(0);
  const double lepage = at.parameter(1);
  ColourMatrix sum = weight(at.parameter(0)) * own_link(at);
  for (int a = 0; a < 3; ++a) {
    const int nu = across(at.mu, a);
    if (lepage == 0) {
      add_staples(sum, links, at.x, at.mu, nu, at.input(1), a);
      continue;
    }
    const auto middle = [&](int side) -> ColourMatrix {
      const Site beside = at.geometry().neighbour(at.x, nu, side);
      const Link& top =
          streamed(links, at.x.index + at.geometry().offset(at.x, nu, 2 * side), at.mu);
      return matrix(streamed(at.input(1), beside.index, a)) +
             weight(lepage) * staple_on(side, links, beside, at.mu, nu, matrix(top));
    };
    add_staples(sum, links, at.x, at.mu, nu, middle(1).data(), middle(-1).data());
  }
  matrix(at.output(0), at.x, at.mu) = sum;
}

const Kernel fat_link_kernel{.name = "Fat7: outer staples and Lepage term",
                             .shader = "gauge/fat_links.glsl",
                             .on_host = fat_link_at,
                             .domain = Kernel::Domain::direction,
                             .inputs = {{"links", FieldType::links()}, {"bracket", bracket_type}},
                             .outputs = {{"smeared", FieldType::links()}},
                             .parameters = {{"link_weight", 0.4}, {"lepage_weight", -0.2}},
                             .has_doubles = true};

/// V (V^dagger V)^(-1/2), by Newton's iteration. The zero links of an open boundary stay zero.
///
/// That is the gradient of the sum of V's singular values, so its Jacobian is symmetric: a change
/// that is carried along with the iteration ends as the derivative by V.
template <bool pulls_back>
[[gnu::flatten]] void project_at(SiteCall& at) {
  ColourMatrix v = matrix(at.input(0), at.x, at.mu);
  ColourMatrix derivative = matrix(at.input(pulls_back ? 1 : 0), at.x, at.mu);
  double change2 = v.squaredNorm();
  for (int step = 0; step < at.parameter(0) && change2 > 0; ++step) {
    const ColourMatrix partner = v.inverse().adjoint();
    const double balance = std::sqrt(std::sqrt(partner.squaredNorm() / v.squaredNorm()));
    const ColourMatrix next = (balance / 2) * v + (0.5 / balance) * partner;
    if (pulls_back) {
      const ColourMatrix turned = partner * ColourMatrix(derivative.adjoint()) * partner;
      derivative = (balance / 2) * derivative - (0.5 / balance) * turned;
    }
    // The next change would be the square of this one. The derivative is a step behind.
    change2 = (next - v).squaredNorm() - (pulls_back ? 1e-28 : 1e-17);
    v = next;
  }
  if (pulls_back) v = matrix(at.input(2), at.x, at.mu) + derivative;
  matrix(at.output(0), at.x, at.mu) = v;
}

constexpr double newton_steps = 10;

const Kernel project_kernel{.name = "projection to U(3)",
                            .shader = "gauge/project_u3.glsl",
                            .on_host = project_at<false>,
                            .domain = Kernel::Domain::links,
                            .inputs = {{"links", FieldType::links()}},
                            .outputs = {{"smeared", FieldType::links()}},
                            .parameters = {{"newton_steps", newton_steps}},
                            .has_doubles = true};

const Kernel projection_derivative_kernel{.name = "projection to U(3): derivative",
                                          .shader = "gauge/project_u3.glsl",
                                          .on_host = project_at<true>,
                                          .domain = Kernel::Domain::links,
                                          .inputs = {{"links", FieldType::links()},
                                                     {"derivative", FieldType::links()},
                                                     {"sum", FieldType::links()}},
                                          .outputs = {{"smeared", FieldType::links()}},
                                          .parameters = {{"newton_steps", newton_steps}},
                                          .variant = "PULLS_BACK"};

[[gnu::flatten]] void long_link_at(SiteCall& at) {
  const auto step = [&](int n) {
    return matrix(streamed(at.input(0), at.x.index + at.geometry().offset(at.x, at.mu, n), at.mu));
  };
  const ColourMatrix two = step(0) * step(1);
  matrix(at.output(0), at.x, at.mu) = weight(at.parameter(0)) * (two * step(2));
}

const Kernel long_link_kernel{.name = "Naik links",
                              .shader = "gauge/long_links.glsl",
                              .on_host = long_link_at,
                              .domain = Kernel::Domain::links,
                              .inputs = {{"links", FieldType::links()}},
                              .outputs = {{"smeared", FieldType::links()}},
                              .parameters = {{"weight", -0.3}},
                              .has_doubles = true};

}  // namespace

void AsMatrices::forward(const Field& from, Field& to) const { copy(from, to); }

void Fat7::forward(const Field& from, Field& to) const {
  Backend& backend = to.backend();
  const auto inner = backend.make_field(bracket_type.with(to.type().precision()));
  const auto outer = backend.make_field(inner->type());
  for (int mu = 0; mu < dimensions; ++mu) {
    backend.run(inner_bracket_kernel, {{&from}, {inner.get()}, {}, mu});
    backend.run(outer_bracket_kernel, {{&from, inner.get()}, {outer.get()}, {}, mu});
    backend.run(fat_link_kernel,
                {{&from, outer.get()}, {&to}, {weights_.link, weights_.lepage}, mu});
  }
  // Textures are freed only once their passes have run, and these are large.
  backend.finish();
}

void ProjectionToU3::forward(const Field& from, Field& to) const {
  to.backend().run(project_kernel, {{&from}, {&to}, {newton_steps}});
}

void ProjectionToU3::pull_back(const Field& from, const Field& by_to, Field& by_from) const {
  by_from.backend().run(projection_derivative_kernel,
                        {{&from, &by_to, &by_from}, {&by_from}, {newton_steps}});
}

void NaikLinks::forward(const Field& from, Field& to) const {
  to.backend().run(long_link_kernel, {{&from}, {&to}, {weight_}});
}

HisqLinks build_hisq_links(Backend& backend, const Field& links, Precision precision,
                           double epsilon) {
  const FieldType type = FieldType::links({precision});
  const auto unitary = backend.make_field(type);
  const Fat7::Weights second = second_fat7(epsilon);
  HisqLinks hisq{backend.make_field(type), nullptr,
                 std::abs(second.link) + 6.0 / 16 + 24.0 / 64 + 48.0 / 384 + 6.0 / 8,
                 std::max(std::abs(naik_weight(epsilon)), 1.0 / 24)};
  Fat7(first_fat7).forward(links, *hisq.fat);
  ProjectionToU3().forward(*hisq.fat, *unitary);
  Fat7(second).forward(*unitary, *hisq.fat);
  hisq.naik = backend.make_field(type);
  NaikLinks(naik_weight(epsilon)).forward(*unitary, *hisq.naik);
  backend.finish();
  return hisq;
}

Kernels hisq_kernels() {
  return {&inner_bracket_kernel, &outer_bracket_kernel,         &fat_link_kernel,
          &project_kernel,       &projection_derivative_kernel, &long_link_kernel};
}

}  // namespace wcg
