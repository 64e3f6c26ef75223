// Each kind of Update, against plain loops over the same numbers.

#include <array>
#include <cmath>

#include "lattice/lattice_sums.h"
#include "measure/verification.h"

namespace wcg {

void Verification::check_algebra(int spins, Precision precision) {
  const std::array<QuarkField, 3> given{noise(spins), noise(spins), noise(spins)};
  const auto hx = given[0].half(Parity::even).values();
  const auto hy = given[1].half(Parity::even).values();
  const auto hz = given[2].half(Parity::even).values();
  const Index size = std::ssize(hx);
  const SiteArray values = over_half(backend_.geometry(), spins * colours);

  // As in a solver, the accumulator z has at least single precision.
  const auto x = backend_.make_field({spins, 1, precision});
  const auto y = backend_.make_field({spins, 1, precision});
  const auto z = backend_.make_field({spins, 1, std::max(precision, Precision::single)});
  const auto apply = [&](const Update& update) {
    backend_.upload(given[0].half(Parity::even), *x);
    backend_.upload(given[1].half(Parity::even), *y);
    backend_.upload(given[2].half(Parity::even), *z);
    return backend_.apply(update);
  };
  const auto report = [&](std::string_view what, double error) {
    record(fmt::format("{} ({} spin{}, {})", what, spins, spins == 1 ? "" : "s", name(precision)),
           error, precision);
  };
  const auto compare = [&](std::string_view what, const Field& field, const auto& formula) {
    QuarkField found(backend_.geometry(), spins);
    QuarkField expected(backend_.geometry(), spins);
    backend_.download(field, found.half(Parity::even));
    parallel_for(size, [&](Index i) { expected.half(Parity::even).values()[i] = formula(i); });
    report(what, relative_difference(found, expected));
  };

  const Sums of_x = apply({.result = x.get(), .terms = {{1.0, x.get()}}, .norm2 = true});
  const double x_norm2 = values.sum([&](Index i) { return std::norm(hx[i]); });
  compare("copy", *x, [&](Index i) { return hx[i]; });
  report("norm", std::abs(backend_.values(of_x).norm2 / x_norm2 - 1));

  const Sums of_both = apply(
      {.result = y.get(), .terms = {{1.0, x.get()}}, .norm2 = true, .squares = {{0.3, y.get()}}});
  const double y_norm2 = values.sum([&](Index i) { return std::norm(hy[i]); });
  report("sum of norms", std::abs(backend_.values(of_both).norm2 / (x_norm2 + 0.3 * y_norm2) - 1));

  const Complex a(0.7, -1.3);
  const auto hw = [&](Index i) { return a * hx[i] - 0.4 * hy[i]; };
  const Sums of_w =
      apply({.result = y.get(), .terms = {{a, x.get()}, {-0.4, y.get()}}, .dot_with = x.get()});
  const double w_norm2 = values.sum([&](Index i) { return std::norm(hw(i)); });
  const Complex w_dot_x = values.sum([&](Index i) { return std::conj(hw(i)) * hx[i]; });
  compare("axpby", *y, hw);
  report("dot product", std::abs(backend_.values(of_w).dot / w_dot_x - 1.0));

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
