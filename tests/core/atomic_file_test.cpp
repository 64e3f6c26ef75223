#include "core/atomic_file.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "support/captured.h"
#include "support/scratch.h"

namespace wcg {
namespace {

namespace fs = std::filesystem;

class AtomicFileTest : public testing::Test {
 protected:
  AtomicFileTest() { write_text_file(path, "old"); }

  std::ptrdiff_t files_in_folder() const {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
  }

  bool has_unnamed_files() const {
#ifdef O_TMPFILE
    return close(open(folder.path().c_str(), O_WRONLY | O_TMPFILE, 0600)) == 0;
#else
    return false;
#endif
  }

  const test::ScratchFolder folder;
  const std::string path = folder.file("résultat 1");
};

TEST_F(AtomicFileTest, ReplacesTheOldFileOnlyOnCommit) {
  AtomicFile file(path);
  file.write("new");
  EXPECT_EQ(test::read_file(path), "old");
  file.commit();
  EXPECT_EQ(test::read_file(path), "new");
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(AtomicFileTest, LeavesNothingWhenAbandoned) {
  AtomicFile(path).write("new");
  require_writable(folder.file("another"));
  EXPECT_EQ(test::read_file(path), "old");
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(AtomicFileTest, KeepsTheOldFileThroughAKill) {
  const auto write_and_die = [&] {
    AtomicFile file(path);
    file.write("new");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_and_die(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(test::read_file(path), "old");
  EXPECT_EQ(files_in_folder(), has_unnamed_files() ? 1 : 2);
}

TEST_F(AtomicFileTest, KeepsTheOldFileWhenSpaceRunsOut) {
  const auto write_too_much = [&] {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &limit);
    const std::string text(2000, 'x');
    std::fputs(test::input_error_of([&] { write_text_file(path, text); }).c_str(), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(write_too_much(), testing::ExitedWithCode(0), "cannot write");
  EXPECT_EQ(test::read_file(path), "old");
  EXPECT_EQ(files_in_folder(), 1);
}

TEST_F(AtomicFileTest, WritesThroughALinkAndKeepsPermissions) {
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, owner_only);
  fs::create_symlink(fs::path(path).filename(), folder.file("link"));
  write_text_file(folder.file("link"), "new");
  EXPECT_TRUE(fs::is_symlink(folder.file("link")));
  EXPECT_EQ(test::read_file(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), owner_only);
}

TEST_F(AtomicFileTest, TakesTheLongestName) {
  const std::string longest = folder.file(std::string(255, 'n'));
  write_text_file(longest, "new");
  EXPECT_EQ(test::read_file(longest), "new");
}

TEST_F(AtomicFileTest, RefusesAnUnwritablePathAtOnce) {
  const auto error = [](const std::string& name) {
    return test::input_error_of([&] { require_writable(name); });
  };
  EXPECT_THAT(error(""), testing::HasSubstr("empty"));
  EXPECT_THAT(error(folder.path()), testing::HasSubstr("folder"));
  EXPECT_THAT(error(path + "/x"), testing::HasSubstr("1/x"));
  EXPECT_THAT(error(folder.file(std::string(300, 'n'))), testing::HasSubstr("cannot write"));
}

TEST_F(AtomicFileTest, MakesMissingFolders) {
  write_text_file(folder.file("a/b/c"), "new");
  EXPECT_EQ(test::read_file(folder.file("a/b/c")), "new");
}

}  // namespace
}  // namespace wcg
