#include "core/text.h"

#include <gtest/gtest.h>

#include "core/error.h"

namespace wcg {
namespace {

TEST(Text, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(parse_real(" +0.13 ", "x"), 0.13);
  EXPECT_EQ(parse_real("1E-10", "x"), 1e-10);
  EXPECT_EQ(parse_real(".5", "x"), 0.5);
  EXPECT_EQ(parse_integer("016", "n", 0), 16);
}

TEST(Text, RefusesAnythingButOneFiniteNumber) {
  for (const char* text : {"", "nan", "inf", "-inf", "1e999", "0.1x", "0.1 0.2", "+-1"}) {
    EXPECT_THROW(parse_real(text, "x"), InputError) << text;
  }
  for (const char* text : {"", "1.5", "-1", "11", "99999999999999999999"}) {
    EXPECT_THROW(parse_integer(text, "n", 0, 10), InputError) << text;
  }
}

}  // namespace
}  // namespace wcg
