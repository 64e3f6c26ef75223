#include "gauge/staple_sums.h"

#include "gauge/paths.h"

namespace wcg {
namespace {

[[gnu::flatten]] void staple_sum_at(SiteCall& at) {
  const HostField& middle = at.input(1);
  const int nu = at.mu ^ at.call.direction;
  const auto beside = [&](int step) {
    return matrix(middle, at.geometry().neighbour(at.x, nu, step), at.mu);
  };
  ColourMatrix sum = at.parameter(3) * beside(0);
  if (at.parameter(0) != 0) sum += at.parameter(0) * matrix(at.input(3), at.x, at.mu);
  if (std::max(at.mu, nu) < at.parameter(4)) {
    if (at.parameter(1) != 0)
      sum += at.parameter(1) * upper_staple(at.input(0), at.input(2), at.x, at.mu, nu, beside(1));
    if (at.parameter(2) != 0)
      sum += at.parameter(2) * lower_staple(at.input(0), at.input(2), at.x, at.mu, nu, beside(-1));
  }
  matrix(at.output(0), at.x, at.mu) = sum;
}

}  // namespace

const Kernel& staple_sum_kernel() {
  constexpr FieldType full = FieldType::links();
  static const Kernel kernel{
      .name = "sums of staples",
      .shader = "gauge/add_staples.glsl",
      .on_host = staple_sum_at,
      .domain = Kernel::Domain::links,
      .inputs = {{"links", full}, {"middle", full}, {"last", full}, {"start", full}},
      .outputs = {{"sum", full}},
      .parameters =
          {{"start_weight", 0.5}, {"upper", 0.8}, {"lower", -1.1}, {"own", 0.3}, {"directions", 3}},
      .has_doubles = true};
  return kernel;
}

void add_staples_to(Field& sum, const Staples& staples, double weight, const Field& start) {
  sum.backend().run(staple_sum_kernel(),
                    {{&staples.first, &staples.middle, &staples.last, &start},
                     {&sum},
                     {weight, staples.upper, staples.lower, staples.own, 1.0 * staples.directions},
                     staples.across});
}

}  // namespace wcg
