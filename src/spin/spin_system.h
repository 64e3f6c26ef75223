#pragma once

#include <memory>
#include <vector>

#include "lattice/random_stream.h"
#include "runtime/context.h"
#include "spin/board.h"

namespace wcg::spin {

/// Sums over the lattice.
struct Totals {
  double energy = 0;
  glm::dvec2 moment{0};

  Totals operator+(const Totals& other) const {
    return {energy + other.energy, moment + other.moment};
  }
};

/// Spins, wherever they live. No result depends on the layout.
class SpinSystem {
 public:
  /// With undefined spins. Throws a ResourceError if there is no room for them.
  static std::unique_ptr<SpinSystem> make(const Context& context, const Board& board, Layout layout,
                                          const RandomOptions& random);
  virtual ~SpinSystem() = default;

  /// With x fastest.
  virtual void set_spins(const std::vector<Spin>& spins) = 0;
  virtual std::vector<Spin> spins() const = 0;

  /// Every spin once. `number` chooses the random numbers.
  void sweep(const Bath& bath, Index number);

  /// Notes the totals, without waiting for them.
  virtual void measure() = 0;
  /// Waits for those noted since the last call.
  virtual std::vector<Totals> take_measurements() = 0;

 protected:
  explicit SpinSystem(const RandomOptions& random) : random_(random) {}

  /// Ising spins by heat bath, and XY spins by one Metropolis proposal.
  virtual void update(int colour, const Bath& bath, const RandomStream& stream) = 0;

  /// One for each cell, or none if the generator is another.
  std::vector<std::uint32_t> first_lcg_states(const Board& board) const;

 private:
  RandomOptions random_;
};

std::unique_ptr<SpinSystem> make_host_spins(const Board& board, const RandomOptions& random);
std::unique_ptr<SpinSystem> make_device_spins(const Context& context, const Board& board,
                                              Layout layout, const RandomOptions& random);

/// All pointing one way.
std::vector<Spin> ordered_spins(const Board& board);
std::vector<Spin> random_spins(const Board& board, std::uint64_t seed);

}  // namespace wcg::spin
