#include "measure/wuppertal.h"

#include <numbers>

#include "core/progress.h"
#include "gauge/smearing.h"
#include "lattice/eigen_views.h"

namespace wcg {
namespace {

template <int spins, int reach>
[[gnu::flatten]] void wuppertal_at(SiteCall& at) {
  using Quark = Eigen::Matrix<Complex, spins, colours>;
  std::array<Site, 6> neighbours;
  std::array<Eigen::Matrix3cd, 6> transposed;
  for (int n = 0; n < 6; ++n) {
    const int mu = n / 2;
    const auto link = [&](int steps) {
      return matrix(at.input(0), at.geometry().neighbour(at.x, mu, steps), mu);
    };
    const bool forward = n % 2 == 0;
    ColourMatrix line = link(forward ? 0 : -reach);
    if (reach == 2) line *= link(forward ? 1 : -1);
    neighbours[n] = at.geometry().neighbour(at.x, mu, forward ? reach : -reach);
    transposed[n] =
        forward ? Eigen::Matrix3cd(line.transpose()) : Eigen::Matrix3cd(line.conjugate());
  }
  const double alpha = at.parameter(0);
  for (int source = 0; source < at.call.inputs[1]->type().sources; ++source) {
    const auto psi = [&](const Site& x) { return Quark::Map(at.vector_in(1, x, source)); };
    Quark sum = Quark::Zero();
    for (int n = 0; n < 6; ++n) sum += psi(neighbours[n]).lazyProduct(transposed[n]);
    Quark::Map(at.vector_out(0, source)) = (psi(at.x) + alpha * sum) * (1 / (1 + 6 * alpha));
  }
}

template <int spins, int reach>
Kernel wuppertal_kernel(const char* name) {
  const FieldType vectors = FieldType::vectors(spins, Subset::whole, Precision::double_, 2);
  return {.name = name,
          .shader = "measure/wuppertal.glsl",
          .on_host = wuppertal_at<spins, reach>,
          .domain = Kernel::Domain::sites,
          .inputs = {{"links", FieldType::links()}, {"quarks", vectors, true}},
          .outputs = {{"smeared", vectors}},
          .parameters = {{"alpha", 0.4}},
          .variant = reach == 2 ? "TWO_STEPS" : "",
          .has_doubles = true};
}

const Kernel wilson_smearing_kernel = wuppertal_kernel<4, 1>("smearing: Wilson quarks");
const Kernel colour_smearing_kernel = wuppertal_kernel<1, 1>("smearing: colour vectors");
const Kernel staggered_smearing_kernel = wuppertal_kernel<1, 2>("smearing: staggered quarks");

}  // namespace

void smear_wuppertal(Field& quarks, const Field& links, const Wuppertal& smearing) {
  if (smearing.steps == 0) return;
  quarks.geometry().require_depth(smearing.reach);
  std::unique_ptr<Field> phased;
  if (smearing.momentum != std::array<double, 3>{}) {
    std::array<Complex, 3> phases;
    for (int i = 0; i < time_direction; ++i) {
      phases[i] = std::polar(
          1.0, -2 * std::numbers::pi * smearing.momentum[i] / links.geometry().lattice()[i]);
    }
    weigh_links(links, phases, *(phased = make_like(links)));
  }
  const Kernel& one_step =
      quarks.type().spins == 4 ? wilson_smearing_kernel : colour_smearing_kernel;
  const Kernel& kernel = smearing.reach == 2 ? staggered_smearing_kernel : one_step;
  const auto spare = make_like(quarks);
  std::array fields{&quarks, spare.get()};
  Progress progress("smearing quarks");
  for (int step = 0; step < smearing.steps; ++step) {
    progress.update(1.0 * step / smearing.steps);
    quarks.backend().run(
        kernel, {{phased ? phased.get() : &links, fields[0]}, {fields[1]}, {smearing.alpha}});
    std::swap(fields[0], fields[1]);
  }
  if (fields[0] != &quarks) copy(*spare, quarks);
}

Kernels wuppertal_kernels() {
  return {&wilson_smearing_kernel, &colour_smearing_kernel, &staggered_smearing_kernel};
}

}  // namespace wcg
