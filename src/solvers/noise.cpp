#include "solvers/noise.h"

#include "lattice/backend.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

void noise_at(SiteCall& at) {
  SiteRandom random(*at.call.random, at.geometry().global(at.x).index);
  HostField& noise = at.output(0);
  for (Complex& value : std::span(&noise.at<Complex>(at.x), noise.type().components()))
    value = random.box_muller();
}

}  // namespace

const Kernel& noise_kernel() {
  static const Kernel kernel{.name = "quark noise",
                             .shader = "solvers/noise.glsl",
                             .on_host = noise_at,
                             .domain = Kernel::Domain::sites,
                             .inputs = {},
                             .outputs = {{"noise", FieldType::vectors(1, Subset::odd)}},
                             .is_random = true,
                             .has_doubles = true};
  return kernel;
}

void fill_with_noise(Field& vector, const RandomStream& stream) {
  vector.backend().run(noise_kernel(), {.inputs = {}, .outputs = {&vector}, .random = stream});
}

}  // namespace wcg
