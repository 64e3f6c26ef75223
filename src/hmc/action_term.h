#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fermion/link_derivative.h"
#include "lattice/random_stream.h"

namespace wcg {

/// One part of the action, on the links of a PhaseSpace. refresh() and energy() come after its
/// settle(). A term that cannot reach its accuracy throws a NumericalError.
///
/// No result may depend on anything but the links and the last refresh(): a guess from an earlier
/// solve would make trajectories irreversible, and a resumed run differ from an unbroken one.
class ActionTerm {
 public:
  virtual ~ActionTerm() = default;

  /// For people, in a line.
  virtual std::string description() const = 0;

  /// Draws any fields of its own with the weight exp(-energy), and returns that energy.
  virtual double refresh(const RandomStream& stream) = 0;
  /// In double precision.
  virtual double energy() = 0;
  /// Adds `factor` times its derivative.
  virtual void add_derivative(LinkDerivative& derivative, double factor) = 0;
  /// Turns to multigrid for its forces, and returns whether it can. Throws a ResourceError if there
  /// is no room.
  virtual bool use_multigrid() { return false; }
  /// Whether its force takes a solve.
  virtual bool solves() const { return true; }
};

}  // namespace wcg
