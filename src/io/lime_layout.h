#pragma once

#include <optional>
#include <string>

#include "io/scidac.h"

// What a LIME file states about one of its fields, in the records of QIO, ILDG, Grid, GPT or
// tmLQCD.

namespace wcg::io {

/// Whatever no record states is empty. Writers put 0 for what they do not know, which counts as
/// that.
struct StatedLayout {
  std::optional<Extents> extents;
  std::optional<Precision> precision;
  std::optional<Index> colours;
  /// Each site has `count` objects of `size` complex numbers.
  std::optional<Index> size;
  std::optional<Index> count;
  /// GPT reverses bytes in words of eight, which in single precision swaps a number's two parts.
  bool imaginary_first = false;
};

/// Throws an InputError if two records state different lattices.
StatedLayout stated_layout(const ScidacFile& lime, const ScidacField& field);

/// The writer's name for the type of a site, such as QDP_D3_ColorMatrix; empty if it gives none.
std::string datatype_of(const ScidacField& field);

/// Whether the records call the field a quark vector or a propagator.
bool is_quark_field(const ScidacField& field);

/// Whether it has no sites, as the parameters that some writers store among their fields.
bool is_global_data(const ScidacField& field);

}  // namespace wcg::io
