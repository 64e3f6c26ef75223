#include "support/program.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/scratch.h"

namespace wcg::test {

Outcome run_program(const std::string& arguments, const std::string& prefix) {
  const ScratchFolder folder;
  const std::string out = folder.file("out");
  const std::string err = folder.file("err");
  const std::string command = fmt::format("{} {} {} >{} 2>{}", prefix, shell_word(WILSONCG_PROGRAM),
                                          arguments, shell_word(out), shell_word(err));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace wcg::test
