// Each kind of Update, against plain loops over the same numbers.

#include <array>
#include <cmath>

#include "lattice/lattice_sums.h"
#include "verify/verification.h"

namespace wcg {

void Verification::check_algebra(const FieldType& type) {
  const Geometry& geometry = backend_.geometry();
  const Precision precision = type.precision();
  auto draw = [&, seed = seed_]() mutable { return random_field(geometry, type, ++seed); };
  const std::array<HostField, 3> given{draw(), draw(), draw()};
  const auto hx = given[0].values();
  const auto hy = given[1].values();
  const auto hz = given[2].values();
  const auto sum = [&](const auto& formula) {
    decltype(formula(0)) total{};
    for (int part = 0; part < type.parts(); ++part) {
      const Index first = part * geometry.half_volume() * type.components();
      total +=
          over_half(geometry, type.components()).sum([&](Index i) { return formula(first + i); });
    }
    return total;
  };

  // As in a solver, the accumulator z has at least single precision.
  const auto x = backend_.make_field(type);
  const auto y = backend_.make_field(type);
  const auto z = backend_.make_field(type.with(arithmetic_for(precision)));
  const auto apply = [&](const Update& update) {
    copy(given[0], *x);
    copy(given[1], *y);
    copy(given[2], *z);
    return backend_.apply(update);
  };
  const auto report = [&](std::string_view what, double error) {
    record(fmt::format("{} ({} spin{}, {})", what, type.spins, type.spins == 1 ? "" : "s",
                       name(precision)),
           error, precision);
  };
  const auto compare = [&](std::string_view what, const Field& field, const auto& formula) {
    HostField found(geometry, type);
    copy(field, found);
    const double difference2 =
        sum([&](Index i) { return std::norm(found.values()[i] - formula(i)); });
    report(what, std::sqrt(difference2 / sum([&](Index i) { return std::norm(formula(i)); })));
  };

  const Sums of_x = apply({.result = x.get(), .terms = {{1.0, x.get()}}, .norm2 = true});
  const double x_norm2 = sum([&](Index i) { return std::norm(hx[i]); });
  compare("copy", *x, [&](Index i) { return hx[i]; });
  report("norm", std::abs(of_x.values().norm2 / x_norm2 - 1));

  const Sums of_both = apply(
      {.result = y.get(), .terms = {{1.0, x.get()}}, .norm2 = true, .squares = {{0.3, y.get()}}});
  const double y_norm2 = sum([&](Index i) { return std::norm(hy[i]); });
  report("sum of norms", std::abs(of_both.values().norm2 / (x_norm2 + 0.3 * y_norm2) - 1));

  const Complex a(0.7, -1.3);
  const auto hw = [&](Index i) { return a * hx[i] - 0.4 * hy[i]; };
  const Sums of_w =
      apply({.result = y.get(), .terms = {{a, x.get()}, {-0.4, y.get()}}, .dot_with = x.get()});
  const double w_norm2 = sum([&](Index i) { return std::norm(hw(i)); });
  const Complex w_dot_x = sum([&](Index i) { return std::conj(hw(i)) * hx[i]; });
  compare("axpby", *y, hw);
  report("dot product", std::abs(of_w.values().dot / w_dot_x - 1.0));

  const Coefficient real_ratio = of_x.norm2() / of_w.real_dot();
  const Coefficient complex_ratio = of_w.conjugate_dot() / of_w.norm2();
  apply({.result = y.get(),
         .terms = {{-real_ratio, x.get()}, {complex_ratio * (of_x.norm2() / of_w.dot()), y.get()}},
         .accumulator = z.get(),
         .increments = {{complex_ratio, y.get()}}});
  const Complex c = std::conj(w_dot_x) / w_norm2;
  compare("coefficients from sums", *y, [&](Index i) {
    return -x_norm2 / w_dot_x.real() * hx[i] + c * x_norm2 / w_dot_x * hy[i];
  });
  compare("accumulation", *z, [&](Index i) { return hz[i] + c * hy[i]; });
}

}  // namespace wcg
