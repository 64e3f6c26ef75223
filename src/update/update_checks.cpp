#include "update/update_checks.h"

#include <algorithm>
#include <functional>

#include "gpu/random.h"
#include "lattice/site_random.h"
#include "update/local_updater.h"
#include "update/wilson_flow.h"

namespace wcg::update {
namespace {

/// The share of words that differ.
double random_mismatch(const gpu::Executor& executor, const RandomStream& stream) {
  constexpr int side = 48;
  constexpr int sites = side * side;
  constexpr int blocks = 3;
  const std::vector<FourWords> drawn = gpu::sample_random(executor, stream, side, blocks);
  double wrong = 0;
  for (int site = 0; site < sites; ++site) {
    std::uint32_t state = first_lcg_state(stream.options().seed, site);
    SiteRandom twin(stream, site, &state);
    for (int block = 0; block < blocks; ++block) {
      for (const std::uint32_t word : drawn[block * sites + site])
        wrong += word == twin.bits() ? 0 : 1;
    }
  }
  return wrong / (4 * blocks * sites);
}

/// What nine links in ten stay within. Rounding now and then tips a rejection the other way, which
/// changes one link entirely and then those around it.
double usual_difference(const GaugeField& a, const GaugeField& b) {
  std::vector<double> differences(a.links().size());
  for (std::size_t i = 0; i < differences.size(); ++i) {
    for (int n = 0; n < colours * colours; ++n) {
      differences[i] += std::norm(a.links()[i][n] - b.links()[i][n]);
    }
    if (std::isnan(differences[i])) return differences[i];
  }
  const auto ninth_tenth = differences.begin() + std::ssize(differences) * 9 / 10;
  std::ranges::nth_element(differences, ninth_tenth);
  return std::sqrt(*ninth_tenth);
}

void check_flow(const gpu::Executor& executor, const GaugeField& gauge,
                std::vector<Check>& checks) {
  const std::vector<double> times = flow_times(0.05, 0.15);
  const FlowObservables found = wilson_flow(executor, gauge, times).back();
  const FlowObservables twin = wilson_flow({}, gauge, times).back();
  // The charge is a sum, whose rounding grows with the root of the volume.
  const double noise = std::sqrt(static_cast<double>(gauge.geometry().lattice_volume()));
  const auto add = [&](const std::string& what, double error) {
    checks.push_back({"flow: " + what, executor.name(), std::abs(error), 1e-5});
  };
  add("plaquette energy", found.energy_plaquette / twin.energy_plaquette - 1);
  add("clover energy", found.energy_clover / twin.energy_clover - 1);
  add("charge", (found.charge - twin.charge) / (noise / 100));
}

}  // namespace

std::vector<Check> check_random(const gpu::Executor& executor, std::uint64_t seed) {
  // Every word of the key and of the counter is in play.
  const std::uint64_t wide_seed = seed + (std::uint64_t{0x9E3779B9} << 32);
  constexpr Index late_step = 0x12'3456'789A;
  std::vector<Check> checks;
  for (const Generator generator : {Generator::philox, Generator::tea, Generator::lcg}) {
    const RandomStream stream({.generator = generator, .seed = wide_seed}, RandomUse::noise,
                              late_step);
    checks.push_back({name(generator) + ": share of random words that differ", executor.name(),
                      random_mismatch(executor, stream), 0});
  }
  return checks;
}

std::vector<Check> check_gauge_updates(const gpu::Executor& executor, const Geometry& geometry,
                                       std::uint64_t seed) {
  const auto device = LocalUpdater::make(executor, geometry);
  const auto host = LocalUpdater::make({}, geometry);
  host->set_links(GaugeField::random(geometry, seed));
  std::vector<Check> checks;
  const auto compare = [&](const std::string& what, const std::function<void(LocalUpdater&)>& run) {
    device->set_links(host->links());
    run(*device);
    run(*host);
    checks.push_back({what, executor.name(),
                      geometry.ranks().max(usual_difference(device->links(), host->links())),
                      1e-4});
  };
  // Each of these couplings uses another way of drawing.
  for (const double beta : {0.5, 6.0}) {
    compare(fmt::format("heat bath: links after a sweep at beta {}", beta),
            [&](LocalUpdater& updater) { updater.heat_bath_sweep(beta, {.seed = seed}, 7); });
  }
  compare("over-relaxation: links after a sweep", &LocalUpdater::overrelaxation_sweep);

  device->set_links(host->links());
  device->measure_plaquette();
  host->measure_plaquette();
  checks.push_back({"plaquette", executor.name(),
                    std::abs(device->take_plaquettes()[0] - host->take_plaquettes()[0]), 1e-6});
  check_flow(executor, host->links(), checks);
  return checks;
}

}  // namespace wcg::update
