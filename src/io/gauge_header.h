#pragma once

#include <optional>
#include <string_view>

#include "io/link_layout.h"

namespace wcg::io {

/// A value that a file gives for one of its own observables.
struct Claim {
  double value;
  double tolerance;
  /// Whether a disagreement means damage. Where writers leave stale values it earns a warning.
  bool binding;

  bool agrees(double measured) const { return std::abs(measured - value) <= tolerance; }
};

/// A claim in decimal text, with a tolerance that allows for single precision and for the digits
/// printed. Nothing if the text is no number, or is 0, which writers use for "not measured".
std::optional<Claim> parse_claim(std::string_view text, bool binding);

/// All that a gauge file says of itself. Its reader has checked that the file holds the links.
struct GaugeHeader {
  LinkLayout layout;
  /// Of the first link.
  Index offset = 0;
  std::optional<Checksum> checksum;
  std::optional<Claim> plaquette;
  std::optional<Claim> link_trace;
  /// Whether the file has no size of its own, so that the extents are the user's.
  bool size_from_user = false;
  std::string action{};
};

/// One extent of a lattice, or an InputError that names `what`.
int parse_extent(std::string_view text, std::string_view what);

}  // namespace wcg::io
