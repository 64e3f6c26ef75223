#include "core/memory.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/atomic_file.h"
#include "support/scratch.h"

namespace wcg {
namespace {

TEST(ControlGroups, GiveTheLeastLimitOfAJobAndAllAboveIt) {
  const test::ScratchFolder folder;
  const auto limit_of = [&](const std::string& groups) {
    write_text_file(folder.file("cgroup"), groups);
    return control_group_bytes(folder.file("cgroup"), folder.file("mounts"));
  };
  write_text_file(folder.file("mounts/slurm/memory.max"), "9000\n");
  write_text_file(folder.file("mounts/slurm/job_7/memory.max"), "4000\n");
  write_text_file(folder.file("mounts/slurm/job_7/step_0/memory.max"), "max\n");
  write_text_file(folder.file("mounts/memory/slurm/job_8/memory.limit_in_bytes"), "3000\n");
  EXPECT_EQ(limit_of("0::/slurm/job_7/step_0\n"), 4000);
  EXPECT_EQ(limit_of("5:cpuset:/slurm/job_7\n4:memory:/slurm/job_8/step_0\n"), 3000);
  EXPECT_TRUE(std::isinf(limit_of("0::/\n")));

  // A container sees its own group at the top, whatever its path.
  write_text_file(folder.file("mounts/memory.max"), "2000\n");
  EXPECT_EQ(limit_of("0::/docker/abc\n"), 2000);
}

}  // namespace
}  // namespace wcg
