#include "update/hmc/hmc_checks.h"

#include <functional>

#include "core/error.h"
#include "lattice/eigen_views.h"
#include "lattice/lattice_sums.h"
#include "update/hmc/phase_space.h"

namespace wcg::update {
namespace {

double largest_link_difference(const GaugeField& a, const GaugeField& b) {
  return over_links(a.geometry()).max([&](Index i) {
    return (matrix(a.links()[i]) - matrix(b.links()[i])).norm();
  });
}

void kick_by_noise(PhaseSpace& space, ActionKind kind, const RandomStream& stream) {
  const Action action = sample_action(kind);
  const auto drawn = space.exact().make_field(action.spins());
  std::vector<std::unique_ptr<Field>> halves;
  for (const Parity parity : both_parities) {
    space.fill_with_noise(*drawn, parity, stream);
    space.narrow(*drawn, *halves.emplace_back(space.fast().make_field(action.spins())));
  }
  space.kick_by_hopping(action, 0.2, {Parity::even, halves[0].get(), halves[1].get()});
}

}  // namespace

std::vector<Check> check_dynamics(const gpu::Executor& executor, bool doubles_on_device,
                                  const Geometry& geometry, std::uint64_t seed) {
  const auto device = PhaseSpace::make(executor, geometry, doubles_on_device);
  const auto host = PhaseSpace::make({}, geometry, false);
  const GaugeField start = GaugeField::random(geometry, seed);
  const RandomStream noise({.seed = seed}, RandomUse::pseudofermions);

  std::vector<Check> checks;
  const auto add = [&](const std::string& what, double error) {
    checks.push_back({"hmc: " + what, executor.name(), error, 1e-5});
  };
  // Momenta show in where they take the links.
  const auto compare = [&](const std::string& what, const std::function<void(PhaseSpace&)>& kick) {
    for (PhaseSpace* space : {device.get(), host.get()}) {
      space->set_links(start);
      space->refresh_momenta({{.seed = seed}, RandomUse::momenta});
      kick(*space);
      space->drift(0.2);
    }
    add(what, largest_link_difference(device->links(), host->links()));
  };
  compare("links moved by new momenta", [](PhaseSpace& /*space*/) {});
  compare("gauge force", [](PhaseSpace& space) { space.kick_by_plaquettes(1); });
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::staggered}) {
    compare(name(kind) + " force", [&](PhaseSpace& space) { kick_by_noise(space, kind, noise); });
  }

  device->settle();
  host->settle();
  const GaugeMeasurement& found = device->measurement();
  const GaugeMeasurement& twin = host->measurement();
  add("kinetic energy", std::abs(found.kinetic_energy / twin.kinetic_energy - 1));
  add("plaquette", std::abs(found.plaquette - twin.plaquette));
  add("Polyakov loop", std::abs(found.polyakov_loop - twin.polyakov_loop));
  return checks;
}

void require_sound_dynamics(const gpu::Executor& executor, bool doubles_on_device) {
  for (const Check& check :
       check_dynamics(executor, doubles_on_device, Geometry({4, 4, 4, 4}), 1)) {
    if (check.passed()) continue;
    throw ResourceError(
        "the {} shaders of {} differ from the CPU by {:.1e} in '{}'; try another --backend or "
        "driver",
        check.backend, executor.device->info().renderer, check.error, check.name);
  }
}

}  // namespace wcg::update
