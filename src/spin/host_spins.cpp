#include <utility>

#include "lattice/site_random.h"
#include "spin/spin_system.h"

namespace wcg::spin {
namespace {

using Neighbours = std::array<Spin, 4>;

Spin ising_heat_bath(const Neighbours& around, const Bath& bath, SiteRandom& random) {
  return random.bits() < bath.thresholds[around[0] + around[1] + around[2] + around[3]] ? 1 : 0;
}

Spin xy_metropolis(Spin own, const Neighbours& around, const Bath& bath, SiteRandom& random) {
  const int strides = (static_cast<std::int32_t>(random.bits()) >> 16) | 1;
  const Spin proposal = own + static_cast<Spin>(strides * bath.stride);
  double cost = 0;
  for (const Spin other : around) {
    cost += bond_energy(Model::xy, proposal, other) - bond_energy(Model::xy, own, other);
  }
  return cost <= 0 || random.uniform() <= std::exp(-cost / bath.temperature) ? proposal : own;
}

/// One spin to a word, in plain order.
class HostSpins final : public SpinSystem {
 public:
  HostSpins(const Board& board, const RandomOptions& random)
      : SpinSystem(random), board_(board), lcg_states_(first_lcg_states(board)) {}

  void set_spins(const std::vector<Spin>& spins) override { spins_ = spins; }
  std::vector<Spin> spins() const override { return spins_; }

  void measure() override {
    const Model model = board_.model();
    measurements_.push_back(parallel_sum(board_.sites(), [&](Index site) {
      const Spin own = spins_[site];
      const Neighbours around = neighbours(static_cast<int>(site % board_.size()),
                                           static_cast<int>(site / board_.size()));
      return Totals{bond_energy(model, own, around[0]) + bond_energy(model, own, around[1]),
                    moment(model, own)};
    }));
  }

  std::vector<Totals> take_measurements() override { return std::exchange(measurements_, {}); }

 private:
  Index index(int x, int y) const { return x + Index{board_.size()} * y; }

  /// Right, above, left and below.
  Neighbours neighbours(int x, int y) const {
    const int last = board_.size() - 1;
    return {spins_[index(x == last ? 0 : x + 1, y)], spins_[index(x, y == last ? 0 : y + 1)],
            spins_[index(x == 0 ? last : x - 1, y)], spins_[index(x, y == 0 ? last : y - 1)]};
  }

  void update(int colour, const Bath& bath, const RandomStream& stream) override {
    const int per_row = board_.size() / 2;
    const int rows = board_.rows();
    parallel_for(board_.cells() / 2, [&](Index i) {
      const auto row = static_cast<int>(i / per_row);
      const int x = Board::column(colour, static_cast<int>(i % per_row), row);
      const Index cell = index(x, row);
      SiteRandom random(stream, cell, lcg_states_.empty() ? nullptr : &lcg_states_[cell]);
      for (int y = row; y < board_.size(); y += rows) {
        Spin& own = spins_[index(x, y)];
        own = board_.model() == Model::ising ? ising_heat_bath(neighbours(x, y), bath, random)
                                             : xy_metropolis(own, neighbours(x, y), bath, random);
      }
    });
  }

  Board board_;
  std::vector<Spin> spins_;
  std::vector<std::uint32_t> lcg_states_;
  std::vector<Totals> measurements_;
};

}  // namespace

std::unique_ptr<SpinSystem> make_host_spins(const Board& board, const RandomOptions& random) {
  return std::make_unique<HostSpins>(board, random);
}

}  // namespace wcg::spin
