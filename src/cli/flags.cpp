#include "cli/flags.h"

#include <algorithm>

namespace wcg::cli {

std::string with_flags(std::string_view message) {
  std::string text(message);
  for (auto open = text.find_first_of("`'"); open != std::string::npos;
       open = text.find_first_of("`'", open + 1)) {
    if (text[open] == '\'') {
      // What is quoted is the user's own, such as a file's name.
      const auto end = text.find('\'', open + 1);
      if (end != std::string::npos && (open == 0 || text[open - 1] == ' ')) open = end;
      continue;
    }
    const auto name_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789", open + 1);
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
