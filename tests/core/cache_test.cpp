#include "core/cache.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "core/atomic_file.h"
#include "support/scratch.h"

namespace wcg {
namespace {

class Cache : public testing::Test {
 protected:
  Cache() { setenv("XDG_CACHE_HOME", folder.path().c_str(), 1); }

  std::size_t ask(const std::string& question, std::size_t answer) {
    return remembered_choice(question, {"red", "green", "blue"}, [&] {
      ++decisions;
      return answer;
    });
  }

  test::ScratchFolder folder;
  int decisions = 0;
};

TEST_F(Cache, DecidesEachQuestionOnce) {
  EXPECT_EQ(ask("sky", 2), 2);
  EXPECT_EQ(ask("grass", 1), 1);
  EXPECT_EQ(ask("sky", 0), 2);
  EXPECT_EQ(decisions, 2);
}

TEST_F(Cache, DecidesAgainWhenDamaged) {
  ask("sky", 2);
  const std::string entry = std::filesystem::directory_iterator(folder.file("wilsoncg"))->path();
  const std::string whole = test::read_file(entry);
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() - 2),
                                     whole + "more", std::string(5000, '\xff')}) {
    write_text_file(entry, damaged);
    EXPECT_EQ(ask("sky", 1), 1);
  }
  EXPECT_EQ(decisions, 5);
}

TEST_F(Cache, WorksWhereNothingCanBeWritten) {
  write_text_file(folder.file("wilsoncg"), "a file in the folder's place");
  EXPECT_EQ(ask("sky", 2), 2);
  EXPECT_EQ(ask("sky", 1), 1);
}

}  // namespace
}  // namespace wcg
