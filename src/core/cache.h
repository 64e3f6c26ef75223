#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wcg {

/// $XDG_CACHE_HOME/wilsoncg or ~/.cache/wilsoncg, which need not exist; empty if there is no home.
std::string cache_folder();

/// The index of the one of `choices` that is remembered for `question` from an earlier run.
std::optional<std::size_t> known_choice(const std::string& question,
                                        const std::vector<std::string>& choices);

/// That, or else what `decide` returns, which is then remembered. Answers lie in the cache folder;
/// if that is damaged or cannot be written, `decide` is simply asked again.
std::size_t remembered_choice(const std::string& question, const std::vector<std::string>& choices,
                              const std::function<std::size_t()>& decide);

}  // namespace wcg
