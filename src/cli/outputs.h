#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace wcg::cli {

struct Output {
  /// What the user calls it, such as "--plot".
  std::string option;
  /// Empty if none was asked for.
  std::string path;
  /// Throws an InputError if the name does not suit what will be written.
  std::function<void(const std::string&)> check_name{};
  /// Whether every rank writes its part.
  bool shared = false;
  /// Whether the command sees to it that no gauge file is lost there.
  bool guards_itself = false;
};

/// --overwrite, and the one rule for what a command may write to.
class Outputs {
 public:
  void declare(Options& options);
  bool overwrite() const { return overwrite_; }

  /// Throws an InputError if an output is an input or another output, if it would destroy a gauge
  /// file or a checkpoint without --overwrite, or if it cannot be written. Makes missing folders.
  void check(const Names& inputs, std::vector<Output> outputs) const;
  static void require_distinct(const std::vector<Output>& outputs);

 private:
  bool overwrite_ = false;
};

inline constexpr const char* overwrite_remedy = "choose another name, or add --overwrite";

/// Runs `write` and logs its InputError, so that a full disk does not cost the user the figures.
ExitStatus save_or_log(const std::function<void()>& write);

}  // namespace wcg::cli
