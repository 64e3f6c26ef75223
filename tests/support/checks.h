#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "verify/verification.h"

namespace wcg::test {

inline void expect_all_passed(const std::vector<Check>& checks) {
  ASSERT_FALSE(checks.empty());
  for (const Check& check : checks) {
    EXPECT_LE(check.error, check.tolerance) << check.backend << ' ' << check.name;
  }
}

}  // namespace wcg::test
