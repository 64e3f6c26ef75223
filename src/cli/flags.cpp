#include "cli/flags.h"

#include <algorithm>

namespace wcg::cli {

std::string with_flags(std::string_view message) {
  std::string text(message);
  for (auto open = text.find('`'); open != std::string::npos; open = text.find('`', open + 1)) {
    const auto name_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
    const auto close = text.find('`', open + 1);
    if (close == std::string::npos || name_end == open + 1 ||
        (name_end != close && text[name_end] != ' '))
      continue;
    std::replace(&text[open], &text[name_end], '_', '-');
    text.erase(close, 1).replace(open, 1, "--");
  }
  return text;
}

}  // namespace wcg::cli
