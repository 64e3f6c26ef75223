#pragma once

#include <algorithm>
#include <compare>

#include "core/names.h"
#include "lattice/geometry.h"
#include "lattice/link.h"

namespace wcg {

/// How numbers are stored. Half is 16-bit fixed point with a scale per site, computed in single.
enum class Precision { half, single, double_ };
inline Names names_of(Precision /*tag*/) { return {"half", "single", "double"}; }
constexpr Precision arithmetic_for(Precision stored) { return std::max(stored, Precision::single); }

/// How a field, or an operator with its links, is kept.
struct Storage {
  Precision precision = Precision::double_;
  /// 18, or for SU(3) links also 12 or, below double precision, 8.
  int link_reals = 18;
  /// Of an operator in double precision: its links are single-precision numbers, and stay so.
  bool single_links = false;
  /// Of links of 18 reals: their spare channels hold what speeds up a hopping term. Only copy()
  /// writes such links.
  bool packed = false;
  /// Of links or columns in fixed point: what a stored 1 stands for.
  double range = 1;

  Precision link_precision() const { return single_links ? Precision::single : precision; }
  bool operator==(const Storage&) const = default;
};

/// What a field holds at each site: Complex components, a Link, an AlgebraElement, a
/// HermitianBlock, or the columns of multigrid's dense matrices.
enum class Kind { vector, links, algebra, blocks, columns };

enum class Subset { even, odd, whole };
constexpr Subset subset_of(Parity parity) { return static_cast<Subset>(parity); }

struct FieldType {
  Kind kind = Kind::vector;
  /// Of a vector: 4 for Wilson types, 1 for staggered ones.
  int spins = 4;
  int colours = wcg::colours;
  /// The directions of links, the chiralities of blocks, columns, or a vector's fifth dimension.
  int slices = 1;
  /// Right-hand sides that travel together. To a solver they are one long vector.
  int sources = 1;
  Subset subset = Subset::even;
  Storage storage{};

  static constexpr FieldType vectors(int spins, Subset subset,
                                     Precision precision = Precision::double_, int sources = 1) {
    return {.spins = spins, .sources = sources, .subset = subset, .storage = {precision}};
  }
  static constexpr FieldType links(const Storage& storage = {}, int directions = dimensions) {
    return {.kind = Kind::links, .slices = directions, .subset = Subset::whole, .storage = storage};
  }
  static constexpr FieldType algebra(Precision precision = Precision::double_) {
    return {.kind = Kind::algebra,
            .slices = dimensions,
            .subset = Subset::whole,
            .storage = {precision}};
  }
  static constexpr FieldType blocks(Parity parity, Precision precision = Precision::double_) {
    return {.kind = Kind::blocks, .slices = 2, .subset = subset_of(parity), .storage = {precision}};
  }
  static constexpr FieldType columns(int width, int count, const Storage& storage) {
    return {Kind::columns, 4, width, count, 1, Subset::whole, storage};
  }

  Precision precision() const { return storage.precision; }
  /// Complex numbers of one vector at one site.
  int components() const { return spins * colours; }
  /// Of one element, without compression.
  int reals() const {
    return std::array{2 * components(), 18, 8, 36, 2 * components()}[static_cast<int>(kind)];
  }
  /// At each site, with the slice faster than the source.
  int elements() const { return slices * sources; }
  /// Arrays over the sites of one parity that it takes.
  int parts() const { return elements() * (subset == Subset::whole ? 2 : 1); }
  /// Which of them holds that element.
  int part(Parity parity, int element) const {
    return subset == Subset::whole ? 2 * element + static_cast<int>(parity) : element;
  }
  bool covers(Parity parity) const {
    return subset == Subset::whole || subset == subset_of(parity);
  }

  FieldType with(const Storage& other) const {
    return {kind, spins, colours, slices, sources, subset, other};
  }
  FieldType with(Precision other) const { return with(Storage{other, storage.link_reals}); }
  FieldType on(Subset other) const {
    return {kind, spins, colours, slices, sources, other, storage};
  }
  FieldType with_slices(int count) const {
    return {kind, spins, colours, count, sources, subset, storage};
  }
  FieldType times(int count) const {
    return {kind, spins, colours, slices, count, subset, storage};
  }
  bool operator==(const FieldType&) const = default;
};

inline constexpr FieldType two_row_links = FieldType::links({Precision::double_, 12});

}  // namespace wcg
