#include "spin/spin_system.h"

#include "core/memory.h"
#include "lattice/site_random.h"

namespace wcg::spin {

std::unique_ptr<SpinSystem> SpinSystem::make(const Context& context, const Board& board,
                                             Layout layout, const RandomOptions& random) {
  constexpr int copies = 3;
  require_host_bytes(copies * sizeof(Spin) * static_cast<double>(board.sites()),
                     fmt::format("{0}x{0} spins", board.size()));
  if (!context.device()) return make_host_spins(board, random);
  return make_device_spins(context, board, layout, random);
}

void SpinSystem::sweep(const Bath& bath, Index number) {
  const RandomStream stream(random_, RandomUse::spin_update, number);
  for (const int colour : {0, 1}) update(colour, bath, stream);
}

std::vector<std::uint32_t> SpinSystem::first_lcg_states(const Board& board) const {
  std::vector<std::uint32_t> states(random_.generator == Generator::lcg ? board.cells() : 0);
  parallel_for(std::ssize(states), [&](Index i) { states[i] = first_lcg_state(random_.seed, i); });
  return states;
}

std::vector<Spin> ordered_spins(const Board& board) {
  return std::vector<Spin>(board.sites(), board.model() == Model::ising ? 1 : 0);
}

std::vector<Spin> random_spins(const Board& board, std::uint64_t seed) {
  const int unused_bits = board.model() == Model::ising ? 31 : 0;
  std::vector<Spin> spins(board.sites());
  parallel_for(board.sites(), [&](Index site) {
    spins[site] = SiteRandom(seed, RandomUse::spin_start, site).bits() >> unused_bits;
  });
  return spins;
}

}  // namespace wcg::spin
