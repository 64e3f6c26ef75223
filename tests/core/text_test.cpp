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

TEST(Text, OrdersNamesByTheirNumbers) {
  EXPECT_TRUE(precedes_numerically("conf.9", "conf.10"));
  EXPECT_TRUE(precedes_numerically("conf.9", "conf.010"));
  EXPECT_TRUE(precedes_numerically("run1n100", "run2n5"));
  EXPECT_FALSE(precedes_numerically("conf.10", "conf.10"));
}

TEST(Text, LeavesInXmlOnlyWhatItCanHold) {
  EXPECT_EQ(xml_escape("a<\"é\">&"), "a&lt;&quot;é&quot;&gt;&amp;");
  EXPECT_EQ(xml_escape("\x01|\xff|\xc3"), "?|?|?");
  for (const char* no_letter : {"\xef\xbf\xbf", "\xed\xa0\x80", "\xe0\x80\x80"}) {
    EXPECT_EQ(xml_escape(no_letter), std::string(3, '?'));
  }
}

}  // namespace
}  // namespace wcg
