#include "measure/sequential_source.h"

#include <numbers>

namespace wcg {
namespace {

constexpr FieldType two_vectors = FieldType::vectors(4, Subset::whole, Precision::double_, 2);

// The phases of the gamma matrix come as four digits in base 4, which count quarter turns.
void sequential_source_at(SiteCall& at) {
  const Coordinates x = at.geometry().global(at.x).x;
  Complex wave = x[time_direction] == at.parameter(0) ? 1 : 0;
  for (int i = 0; i < time_direction; ++i)
    wave *= std::pow(Complex(at.parameter(3 + 2 * i), at.parameter(4 + 2 * i)), x[i]);
  const auto flip = static_cast<int>(at.parameter(1));
  const auto turns = static_cast<int>(at.parameter(2));
  for (int source = 0; source < at.call.inputs[0]->type().sources; ++source) {
    const Eigen::Map<const Spinor> from(at.vector_in(0, at.x, source));
    Eigen::Map<Spinor> to(at.vector_out(0, source));
    for (int s = 0; s < 4; ++s)
      to.row(s) = wave * std::pow(Complex(0, 1), turns >> (2 * s) & 3) * from.row(s ^ flip);
  }
}

const Kernel sequential_source_kernel{.name = "sequential source",
                                      .shader = "measure/sequential_source.glsl",
                                      .on_host = sequential_source_at,
                                      .domain = Kernel::Domain::sites,
                                      .inputs = {{"quark", two_vectors}},
                                      .outputs = {{"source", two_vectors}},
                                      .parameters = {{"time", 1},
                                                     {"flip", 3},
                                                     {"turns", 0b01'11'00'10},
                                                     {"x_re", 0.6},
                                                     {"x_im", 0.8},
                                                     {"y_re", 0},
                                                     {"y_im", -1},
                                                     {"z_re", -0.8},
                                                     {"z_im", 0.6}},
                                      .has_doubles = true};

}  // namespace

std::unique_ptr<Field> sequential_source(Backend& backend, const Field& propagator, int time,
                                         const SpinMatrix& gammas, const Momentum& momentum) {
  if (propagator.type().spins != 4) throw InputError("a sequential source needs four spins");
  const GammaProduct product(gammas);
  long turns = 0;
  for (int s = 0; s < 4; ++s)
    turns |= (std::lround(2 * std::arg(product.phases[s]) / std::numbers::pi) & 3) << (2 * s);
  auto source = make_output(backend, propagator.type());
  const auto [x, y, z] = phases_of_one_step(momentum, propagator.geometry().lattice());
  backend.run(sequential_source_kernel,
              {{&propagator},
               {source.get()},
               {1.0 * time, 1.0 * product.flip, static_cast<double>(turns), x.real(), x.imag(),
                y.real(), y.imag(), z.real(), z.imag()}});
  return source;
}

Kernels sequential_source_kernels() { return {&sequential_source_kernel}; }

}  // namespace wcg
