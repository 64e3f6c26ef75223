#include "lattice/split.h"

#include <utility>

#include "core/error.h"

namespace wcg {
namespace {

/// In units of the block's volume.
double surface_of(const Extents& grid, const Extents& lattice) {
  double surface = 0;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (grid[mu] > 1) surface += 2.0 * grid[mu] / lattice[mu];
  }
  return surface;
}

/// Every way to write `ranks` as a product of four, with the cuts in x growing slowest.
std::vector<Extents> grids_of(int ranks) {
  std::vector<Extents> grids{{1, 1, 1, ranks}};
  for (int mu = 0; mu < time_direction; ++mu) {
    for (const Extents& grid : std::exchange(grids, {})) {
      for (int parts = 1; parts <= grid[time_direction]; ++parts) {
        if (grid[time_direction] % parts != 0) continue;
        Extents& finer = grids.emplace_back(grid);
        finer[mu] = parts;
        finer[time_direction] /= parts;
      }
    }
  }
  return grids;
}

std::string grid_that_works(const Extents& lattice, int ranks) {
  int usable = ranks;
  while (!grid_of_least_surface(lattice, usable)) --usable;
  return fmt::format("`grid {}` would work{}", to_string(*grid_of_least_surface(lattice, usable)),
                     usable == ranks ? "" : fmt::format(", with mpirun -n {}", usable));
}

}  // namespace

Geometry Split::block_of(const Extents& lattice) const {
  const Geometry whole(lattice);
  const std::optional<Extents> chosen = grid ? grid : grid_of_least_surface(lattice, ranks.size());
  const auto refuse = [&](const std::string& reason) {
    return InputError("{}; {}", reason, grid_that_works(lattice, ranks.size()));
  };
  if (!chosen) {
    throw refuse(fmt::format("no grid of {} ranks divides the {} lattice into even parts",
                             ranks.size(), to_string(lattice)));
  }
  double places = 1;
  for (const int parts : *chosen) places *= parts;
  if (places != ranks.size()) {
    throw refuse(fmt::format("`grid {}` needs mpirun -n {:.0f}, but this run has {} rank{}",
                             to_string(*chosen), places, ranks.size(),
                             ranks.is_alone() ? "" : "s"));
  }
  if (!divides_evenly(*chosen, lattice)) {
    throw refuse(fmt::format("`grid {}` does not divide the {} lattice into even parts",
                             to_string(*chosen), to_string(lattice)));
  }
  return ranks.is_alone() ? whole : Geometry(lattice, *chosen, depth, ranks);
}

bool divides_evenly(const Extents& grid, const Extents& lattice) {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (lattice[mu] % (2 * Index{grid[mu]}) != 0) return false;
  }
  return true;
}

std::optional<Extents> grid_of_least_surface(const Extents& lattice, int ranks) {
  constexpr double clearly_less = 1 - 1e-12;
  std::optional<Extents> best;
  for (const Extents& grid : grids_of(ranks)) {
    if (!divides_evenly(grid, lattice)) continue;
    if (!best || surface_of(grid, lattice) < clearly_less * surface_of(*best, lattice)) best = grid;
  }
  return best;
}

Extents parse_grid(std::string_view text) { return parse_four_numbers(text, "grid", "1x1x2x4", 1); }

}  // namespace wcg
