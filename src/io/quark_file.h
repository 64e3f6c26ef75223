#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lattice/quark_field.h"

// Reads and writes quark vectors, in the DeGrand-Rossi gamma basis; docs/file-formats.md has the
// layouts. A name that ends in .npy is written for NumPy, any other as SciDAC. Errors are
// InputErrors that name the file, and a file appears only once it is whole.
namespace wcg::io {

/// Names and values, such as the action, kappa and the residual. A .npy file has no room for them.
using Metadata = std::vector<std::pair<std::string, std::string>>;

/// Writes every vector of `field`: a solution, one solution for each mass, or a bare propagator.
void write_quarks(const std::string& path, const QuarkField& field, const Metadata& metadata);

/// Writes each solution after its source, which is the only kind of propagator that MILC reloads.
/// Both have a vector for each spin and colour. A .npy file gets the solutions only.
void write_propagator(const std::string& path, const QuarkField& sources,
                      const QuarkField& solutions, const Metadata& metadata);

/// Every vector of a file, whose format is told from its content; of a propagator, the solutions.
QuarkField read_quarks(const std::string& path, const Geometry& geometry, int spins,
                       bool ignore_checksum = false);

}  // namespace wcg::io
