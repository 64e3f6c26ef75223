#include "cli/command.h"

namespace wcg::cli {

std::vector<CommandEntry> all_commands() {
  return {
      {"info", "Check gauge files and print their format, size and plaquette", make_info_command},
      {"convert", "Write a gauge file in another format", make_convert_command},
  };
}

}  // namespace wcg::cli
