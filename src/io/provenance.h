#pragma once

#include <string>

namespace wcg::io {

/// The program and its release, for the headers of files.
std::string creator();

/// The time in UTC, as "Thu Jan  1 00:00:00 1970". SOURCE_DATE_EPOCH replaces the clock, so that a
/// file can be reproduced byte for byte.
std::string time_stamp();

}  // namespace wcg::io
