#include "cli/command.h"

namespace wcg::cli {

std::vector<CommandEntry> all_commands() { return {}; }

}  // namespace wcg::cli
