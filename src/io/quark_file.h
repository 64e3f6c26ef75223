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

/// What each site of a .npy file holds: a vector, or the spin and colour matrix of a propagator.
enum class NpyLayout { vectors, matrices };
inline Names names_of(NpyLayout /*tag*/) { return {"vectors", "matrices"}; }

/// Throws an InputError if the name promises a format other than NumPy's or SciDAC.
void require_quark_file_name(const std::string& path);

/// Writes every vector of `field`: a solution, one solution for each mass, or a bare propagator.
void write_quarks(const std::string& path, const QuarkField& field, const Metadata& metadata,
                  NpyLayout layout = NpyLayout::vectors);

/// Writes each solution after its source, which is the only kind of propagator that MILC reloads.
/// Both have a vector for each spin and colour. A .npy file gets the solutions only.
void write_propagator(const std::string& path, const QuarkField& sources,
                      const QuarkField& solutions, const Metadata& metadata,
                      NpyLayout layout = NpyLayout::vectors);

/// Every vector of a file, whose format is told from its content; of a propagator, the solutions.
QuarkField read_quarks(const std::string& path, const Geometry& geometry, int spins,
                       bool ignore_checksum = false);

/// That of a file which read_quarks() takes; `vectors` unless it is a .npy file.
NpyLayout layout_of_quarks(const std::string& path, const Geometry& geometry, int spins);

}  // namespace wcg::io
