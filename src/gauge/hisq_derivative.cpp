// The maps of gauge/hisq_links.h, backwards.

#include "gauge/hisq_links.h"
#include "gauge/moving_links.h"
#include "gauge/staple_sums.h"
#include "gauge/su3.h"

namespace wcg {
namespace {

[[gnu::flatten]] void long_link_derivative_at(SiteCall& at) {
  const auto along = [&](int input, int steps) -> ColourMatrix {
    return matrix(at.input(input), at.geometry().neighbour(at.x, at.mu, steps), at.mu);
  };
  const auto back = [&](int steps) -> ColourMatrix { return along(0, steps).adjoint(); };
  matrix(at.output(0), at.x, at.mu) =
      along(2, 0) +
      at.parameter(0) * (along(1, 0) * back(2) * back(1) + back(-1) * along(1, -1) * back(1) +
                         back(-1) * back(-2) * along(1, -2));
}

const Kernel long_link_derivative_kernel{.name = "Naik links: derivative",
                                         .shader = "gauge/long_link_derivative.glsl",
                                         .on_host = long_link_derivative_at,
                                         .domain = Kernel::Domain::links,
                                         .inputs = {{"links", FieldType::links()},
                                                    {"derivative", FieldType::links()},
                                                    {"sum", FieldType::links()}},
                                         .outputs = {{"sum", FieldType::links()}},
                                         .parameters = {{"weight", -0.3}}};

void derivative_in_algebra_at(SiteCall& at) {
  const ColourMatrix loop =
      matrix(at.input(1), at.x, at.mu) * matrix(at.input(0), at.x, at.mu).adjoint();
  at.output(0).at<AlgebraElement>(at.x, at.mu) =
      algebra_element(algebra_at(at.input(2), at.x, at.mu) + algebra_part(loop));
}

const Kernel derivative_in_algebra_kernel{.name = "derivative within SU(3)",
                                          .shader = "gauge/derivative_in_algebra.glsl",
                                          .on_host = derivative_in_algebra_at,
                                          .domain = Kernel::Domain::links,
                                          .inputs = {{"links", two_row_links},
                                                     {"derivative", FieldType::links()},
                                                     {"sum", FieldType::algebra()}},
                                          .outputs = {{"sum", FieldType::algebra()}}};

/// Runs the brackets of gauge/hisq_links.cpp backwards. The directions across a link are numbered
/// as in Staples, so that of a and b the third is a ^ b.
class Fat7Derivative {
 public:
  Fat7Derivative(const Field& links, Field& sum) : links_(links), sum_(sum) {}

  /// Adds that by the links to the sum.
  void pull_back(const Field& derivative, const Fat7::Weights& weights) {
    std::array<std::unique_ptr<Field>, dimensions> inner;
    std::array<std::unique_ptr<Field>, dimensions> by_outer;
    const auto work = make_like(sum_);
    for (const int c : across)
      add_staples_to(*(inner[c] = make_like(sum_)), around(c, links_, 1.0 / 384), 1.0 / 64, links_);
    for (const int a : across) {
      add_staples_to(*(by_outer[a] = make_like(sum_)), around(a, derivative), 0, derivative);
      const auto [b, c] = others(a);
      add_staples_to(*work, around(b, *inner[c]), 1.0 / 16, links_);
      add_staples_to(*work, around(c, *inner[b]), 1, *work);
      add_sides(a, derivative, *work, 1, 1);
      add_sides(b, *by_outer[a], *inner[c], 1, 1);
      add_sides(c, *by_outer[a], *inner[b], 1, 1);
      add_own(*by_outer[a], 1.0 / 16);
    }
    for (const int c : across) {
      const auto [a, b] = others(c);
      add_staples_to(*work, around(b, *by_outer[a]), 0, links_);
      add_staples_to(*work, around(a, *by_outer[b]), 1, *work);
      add_staples_to(sum_, {c, links_, *work, links_, 1.0 / 384, 1.0 / 384, 1.0 / 64}, 1, sum_);
      add_sides(c, *work, links_, 1.0 / 384, 1.0 / 384);
    }
    add_own(derivative, weights.link);
    if (weights.lepage != 0) add_lepage(derivative, weights.lepage, *work);
    // Textures are freed only once their passes have run, and these are large.
    sum_.backend().finish();
  }

 private:
  static constexpr std::array across{1, 2, 3};
  static std::pair<int, int> others(int k) { return {k % 3 + 1, (k + 1) % 3 + 1}; }

  Staples around(int k, const Field& middle, double weight = 1) const {
    return {k, links_, middle, links_, weight, weight};
  }
  void add_own(const Field& term, double weight) {
    add_staples_to(sum_, {1, links_, term, links_, 0, 0, weight}, 1, sum_);
  }

  /// By the two sides of the upper and the lower staples around `middle`, given that by the
  /// staples.
  void add_sides(int k, const Field& derivative, const Field& middle, double upper, double lower) {
    if (upper != 0) add_staples_to(sum_, {k, derivative, links_, middle, upper, upper}, 1, sum_);
    if (lower != 0) add_staples_to(sum_, {k, middle, links_, derivative, lower, lower}, 1, sum_);
  }

  // A path is a staple around a staple on the same side, and the adjoint of each is the other
  // side's.
  void add_lepage(const Field& derivative, double weight, Field& work) {
    for (const int k : across) {
      for (const auto& [upper, lower] : {std::pair(1.0, 0.0), {0.0, 1.0}}) {
        add_staples_to(work, {k, links_, links_, links_, upper, lower}, 0, links_);
        add_sides(k, derivative, work, weight * upper, weight * lower);
        add_staples_to(work, {k, links_, derivative, links_, weight * lower, weight * upper}, 0,
                       links_);
        add_sides(k, work, links_, upper, lower);
        add_staples_to(sum_, {k, links_, work, links_, lower, upper}, 1, sum_);
      }
    }
  }

  const Field& links_;
  Field& sum_;
};

}  // namespace

void AsMatrices::pull_back(const Field& from, const Field& by_to, Field& by_from) const {
  by_from.backend().run(derivative_in_algebra_kernel, {{&from, &by_to, &by_from}, {&by_from}});
}

void Fat7::pull_back(const Field& from, const Field& by_to, Field& by_from) const {
  Fat7Derivative(from, by_from).pull_back(by_to, weights_);
}

void NaikLinks::pull_back(const Field& from, const Field& by_to, Field& by_from) const {
  by_from.backend().run(long_link_derivative_kernel,
                        {{&from, &by_to, &by_from}, {&by_from}, {weight_}});
}

Kernels hisq_derivative_kernels() {
  return {&long_link_derivative_kernel, &derivative_in_algebra_kernel};
}

}  // namespace wcg
