#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "io/gauge_file.h"
#include "support/captured.h"
#include "support/scratch.h"

// Files for the tests of the readers, as strings of bytes that a test can alter.
namespace wcg::io {

using testing::AllOf;
using testing::HasSubstr;

inline constexpr std::array all_formats{GaugeFormat::nersc,   GaugeFormat::ildg,
                                        GaugeFormat::scidac,  GaugeFormat::milc,
                                        GaugeFormat::openqcd, GaugeFormat::ddalphaamg};

/// Random links on a small lattice with unequal extents.
const GaugeField& sample_field();

std::string gauge_bytes(GaugeFormat format, const WriteOptions& options = {},
                        const GaugeField& field = sample_field());
GaugeFile read_gauge_bytes(const std::string& bytes, const ReadOptions& options = {});
/// The message with which a gauge file is refused.
std::string refusal(const std::string& bytes, const ReadOptions& options = {});

/// The largest difference between two elements, or infinity if the lattices differ.
double distance(const GaugeField& a, const GaugeField& b);

/// Replaces every `from`, of which there must be one.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// A LIME file in pieces.
struct Record {
  std::string type;
  std::string payload;
};
using Records = std::vector<Record>;

Records unpack_lime(const std::string& bytes);
std::string pack_lime(const Records& records);
std::string& payload_of(Records& records, const std::string& type);
Records without(Records records, const std::vector<std::string>& types);

}  // namespace wcg::io
