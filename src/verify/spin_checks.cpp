#include "verify/spin_checks.h"

#include <glm/geometric.hpp>

#include <tuple>

namespace wcg::spin {

std::vector<Check> check_spins(const Context& context, const Board& board, Layout layout,
                               const RandomOptions& random) {
  const auto device = SpinSystem::make(context, board, layout, random);
  const auto host = SpinSystem::make(Context({BackendChoice::cpu}), board, layout, random);
  for (SpinSystem* system : {device.get(), host.get()}) {
    system->set_spins(random_spins(board, random.seed));
    for (int sweep = 0; sweep < 3; ++sweep) system->sweep(Bath(1.7), sweep);
  }
  device->measure();
  const std::vector<Spin> found = device->spins();
  const std::vector<Spin> reference = host->spins();
  const auto sites = static_cast<double>(board.sites());
  const double wrong =
      parallel_sum(board.sites(), [&](Index i) { return found[i] == reference[i] ? 0.0 : 1.0; }) /
      sites;

  host->set_spins(found);
  host->measure();
  const Totals a = device->take_measurements().front();
  const Totals b = host->take_measurements().front();
  const double gap = (std::abs(a.energy - b.energy) + glm::distance(a.moment, b.moment)) / sites;

  // Ising needs only integers. In XY, rounding now and then tips an acceptance.
  const bool exact = board.model() == Model::ising;
  const std::string label =
      fmt::format("{}, {}, {}: ", name(board.model()), name(layout), name(random.generator));
  return {{label + "share of spins that differ", context.name(), wrong, exact ? 0 : 1e-3},
          {label + "energy and moment", context.name(), gap, exact ? 0 : 1e-6}};
}

std::vector<Check> check_spin_models(const Context& context, std::uint64_t seed) {
  std::vector<Check> checks;
  // Ising spins fill all 32 bits of a cell at the size 192, and 25 of them at 100.
  for (const auto& [model, size, layout, generator] :
       {std::tuple(Model::ising, 192, Layout::split, Generator::philox),
        std::tuple(Model::ising, 100, Layout::interleaved, Generator::lcg),
        std::tuple(Model::xy, 192, Layout::split, Generator::tea),
        std::tuple(Model::xy, 192, Layout::interleaved, Generator::philox)}) {
    const std::vector<Check> more =
        check_spins(context, Board(model, size), layout, {.generator = generator, .seed = seed});
    checks.insert(checks.end(), more.begin(), more.end());
  }
  return checks;
}

}  // namespace wcg::spin
