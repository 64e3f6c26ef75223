#pragma once

#include <string>
namespace wcg {

/// The release, as "major.minor.patch".
const char* version();

/// A digest of the running program's file, which tells builds of one release apart. Empty if that
/// file cannot be read.
const std::string& build_digest();

}  // namespace wcg
