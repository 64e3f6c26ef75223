#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "support/program.h"
#include "support/scratch.h"

namespace wcg::test {

/// For tests that run the program among files of their own.
class InFolder : public testing::Test {
 protected:
  /// In the folder, which also holds the cache; `prefix` stands before the program.
  Outcome run(const std::string& arguments, const std::string& prefix = "") const {
    return run_program(arguments, fmt::format("cd {0} && export XDG_CACHE_HOME={0}/cache && {1}",
                                              shell_word(folder.path()), prefix));
  }

  nlohmann::json results(const std::string& arguments) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    return outcome.json();
  }

  void expect_refusal(const std::string& arguments, const std::string& words) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }

  std::string bytes(const std::string& name) const { return read_file(folder.file(name)); }
  bool exists(const std::string& name) const { return std::filesystem::exists(folder.file(name)); }
  void copy(const std::string& from, const std::string& to) const {
    std::filesystem::copy(folder.file(from), folder.file(to),
                          std::filesystem::copy_options::overwrite_existing);
  }

  const ScratchFolder folder;
};

/// A prefix that starts the program, waits until `file` exists, and then runs the shell commands
/// `then`, to which the program is "$@" and its process $!.
inline std::string once_there(const std::string& file, const std::string& then) {
  return fmt::format(
      R"(sh -c '"$@" & while [ ! -e {} ] && kill -0 $!; do sleep 0.02; done; {}' sh)", file, then);
}

}  // namespace wcg::test
