#pragma once

#include <string>
#include <vector>

#include "ensemble/markov_chain.h"

// The file from which a chain goes on bit for bit; docs/ensembles.md has its format.
namespace wcg {

struct Checkpoint {
  /// Once read, every line of the header.
  Parameters parameters;
  std::string backend;
  /// In which the links are stored.
  Precision precision;
  Index steps;
  Names observables;
  /// Their values, one step after the other.
  std::vector<double> history;
  GaugeField links;
};

/// The file appears only once it is whole.
void write_checkpoint(const std::string& path, const Checkpoint& checkpoint);

/// Throws an InputError if the file is damaged, comes from a later version, or was made with
/// parameters other than `expected`. Those must include the size of `geometry`. The history comes
/// back with these `observables` first, NaN for any that the run did not measure, and then with all
/// others that it has.
Checkpoint read_checkpoint(const std::string& path, const Parameters& expected,
                           const Geometry& geometry, const Names& observables);

}  // namespace wcg
