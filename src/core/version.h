#pragma once

namespace wcg {

/// The release, as "major.minor.patch".
const char* version();

}  // namespace wcg
