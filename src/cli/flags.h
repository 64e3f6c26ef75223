#pragma once

#include <string>
#include <string_view>

namespace wcg::cli {

/// A message of the library, with each setting that it quotes spelt as a flag.
std::string with_flags(std::string_view message);

}  // namespace wcg::cli
