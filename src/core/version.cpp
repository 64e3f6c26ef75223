#include "core/version.h"

namespace wcg {

const char* version() { return WILSONCG_VERSION; }

}  // namespace wcg
