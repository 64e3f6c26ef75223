#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/names.h"
#include "lattice/field.h"
#include "lattice/gauge_field.h"

namespace wcg::update {

/// Values by the option that sets them, such as "--beta".
using Parameters = std::map<std::string, std::string>;

/// An algorithm that makes one gauge field from the last. Its whole state is the links and the
/// number of the step, which is all that run_chain() has to save.
class MarkovChain {
 public:
  virtual ~MarkovChain() = default;

  /// Everything that decides the sequence of fields, besides the lattice and the start.
  virtual Parameters parameters() const = 0;
  /// What is measured after each step.
  virtual Names observables() const = 0;
  virtual std::string backend() const = 0;
  virtual Precision precision() const = 0;

  virtual void set_links(const GaugeField& gauge) = 0;
  /// What set_links() needs to restore every bit, even if rounded to precision() in between.
  virtual GaugeField links() const = 0;

  /// Takes the steps [first, end), and returns the observables of one after the other. The fields
  /// do not depend on how the steps are shared among calls.
  virtual std::vector<double> advance(Index first, Index end) = 0;
};

}  // namespace wcg::update
