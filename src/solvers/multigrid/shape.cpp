#include "solvers/multigrid/shape.h"

#include <cmath>

#include "core/error.h"

namespace wcg::multigrid {
namespace {

constexpr int usual_vectors = 24;
constexpr int usual_smoothing = 8;
// A lattice with fewer sites is solved faster than it is coarsened again.
constexpr Index most_coarsest_sites = 1024;

/// Each rank's even number of aggregates that brings their length nearest to `wanted`.
Extents aggregates_near(const Geometry& fine, double wanted) {
  Extents counts{};
  for (int mu = 0; mu < dimensions; ++mu) {
    const int sites = fine.block()[mu];
    // Aggregates of one site are for a direction that has only two.
    counts[mu] =
        2 * std::max(1, std::min(static_cast<int>(std::lround(sites / wanted / 2)), sites / 4));
  }
  return counts;
}

Extents aggregates_of(const Geometry& fine, const Extents& block) {
  Extents counts{};
  for (int mu = 0; mu < dimensions; ++mu) {
    if (fine.block()[mu] % (2 * Index{block[mu]}) != 0) {
      throw InputError("`multigrid_block {}` must divide {} into an even number of parts each way",
                       wcg::to_string(block),
                       (fine.is_split() ? "each rank's " : "") + wcg::to_string(fine.block()));
    }
    counts[mu] = fine.block()[mu] / block[mu];
  }
  return counts;
}

Geometry coarse_lattice(const Geometry& fine, Extents counts) {
  for (int mu = 0; mu < dimensions; ++mu) counts[mu] *= fine.grid()[mu];
  return fine.is_split() ? Geometry(counts, fine.grid(), 1, fine.ranks()) : Geometry(counts);
}

}  // namespace

std::string to_string(const Options& options) {
  std::string text = options.block ? ", block " + wcg::to_string(*options.block) : "";
  for (const auto& [number, what] : {std::pair(options.levels, "levels"),
                                     {options.vectors, "vectors"},
                                     {options.smoothing, "smoothing steps"}}) {
    if (number) text += fmt::format(", {} {}", *number, what);
  }
  return text;
}

std::vector<Extents> Shape::blocks() const {
  std::vector<Extents> blocks(lattices.size() - 1);
  for (std::size_t level = 0; level < blocks.size(); ++level) {
    for (int mu = 0; mu < dimensions; ++mu)
      blocks[level][mu] = (lattices[level].block()[mu] - 1) / lattices[level + 1].block()[mu] + 1;
  }
  return blocks;
}

Geometry coarsened(const Geometry& fine, double length) {
  return coarse_lattice(fine, aggregates_near(fine, length));
}

Shape choose_shape(const Geometry& fine, const Options& options) {
  const Extents counts =
      options.block ? aggregates_of(fine, *options.block) : aggregates_near(fine, 4);
  std::vector lattices{fine, coarse_lattice(fine, counts)};
  const Geometry coarsest = coarsened(lattices[1], 2);
  const bool pays = lattices[1].lattice_volume() > most_coarsest_sites && coarsest != lattices[1];
  if (options.levels.value_or(pays ? 3 : 2) == 3) lattices.push_back(coarsest);

  Index least_sites = 1;
  for (int mu = 0; mu < dimensions; ++mu) least_sites *= fine.block()[mu] / counts[mu];
  // Each site has six components of one chirality.
  const Index room = std::min<Index>(6 * least_sites, most_vectors);
  // Even a free field has six low modes of each chirality.
  const auto usual = static_cast<int>(
      std::clamp<Index>(least_sites / 4 * 2, std::min<Index>(8, room - 2), usual_vectors));
  const int vectors = options.vectors.value_or(usual);
  if (vectors % 2 != 0 || vectors < 2 || vectors > room) {
    throw InputError("`multigrid_vectors` must be even and from 2 to {} here, not {}", room,
                     vectors);
  }
  return {lattices, vectors, options.smoothing.value_or(usual_smoothing)};
}

}  // namespace wcg::multigrid
