#pragma once

#include <array>
#include <memory>

#include "lattice/action.h"
#include "lattice/gauge_field.h"

namespace wcg {

/// A Hermitian 6x6 matrix for each chirality. Each holds its 6 real diagonal elements, then the 15
/// complex ones below the diagonal, row by row. Row 2 c + s is spin s of colour c.
using HermitianBlocks = std::array<std::array<double, 36>, 2>;

/// The clover term C at the sites of one parity, by half index.
struct CloverField {
  HostArray<HermitianBlocks> term;
  /// C^-1, or for a twisted action (C^2 + twist^2)^-1.
  HostArray<HermitianBlocks> inverse;
};

/// What defines a Dirac operator, on the host. cpu::prepare() makes it.
struct DiracData {
  Action action;
  std::shared_ptr<const GaugeField> gauge;
  /// How far the links are from SU(3), as the largest error in an element.
  double su3_defect = 0;
  /// Whether single precision holds every link exactly, as it does those of many files.
  bool has_single_links = false;
  /// Of a smeared action.
  std::shared_ptr<const GaugeField> fat_links{};
  std::shared_ptr<const GaugeField> long_links{};
  /// Of an action with a clover term, by parity.
  std::array<std::shared_ptr<const CloverField>, 2> clover{};
  /// The links of `gauge` in half the bytes, where an operator on the host keeps them so.
  std::shared_ptr<const HostArray<SingleLink>> link_copy{};

  const Geometry& geometry() const { return gauge->geometry(); }
  /// Of an overlap action.
  DiracData kernel() const { return {action.kernel(), gauge, su3_defect, has_single_links}; }
};

}  // namespace wcg
