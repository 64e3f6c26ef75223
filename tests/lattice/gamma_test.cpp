#include "lattice/gamma.h"

#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "core/text.h"
#include "support/scratch.h"

namespace wcg {
namespace {

/// The matrix in the table row of docs/conventions.md that starts with `label`.
SpinMatrix documented_gamma(const std::string& label) {
  const std::map<std::string, Complex> values{
      {"0", 0}, {"1", 1}, {"-1", -1}, {"i", {0, 1}}, {"-i", {0, -1}}};
  const std::string page = test::read_file(test::source_path("docs/conventions.md"));
  const std::string start = "\n| " + label + " |";
  std::string row = page.substr(page.find(start) + start.size());
  std::erase_if(row, [](char c) { return c == '|' || c == '`'; });
  std::istringstream words(row);
  SpinMatrix documented;
  for (int i = 0; i < 16; ++i) {
    std::string word;
    words >> word;
    documented(i / 4, i % 4) = values.at(word);
  }
  return documented;
}

TEST(Gamma, IsAsDocumented) {
  EXPECT_EQ(documented_gamma("g_x"), gamma(0));
  EXPECT_EQ(documented_gamma("g_y"), gamma(1));
  EXPECT_EQ(documented_gamma("g_z"), gamma(2));
  EXPECT_EQ(documented_gamma("g_t"), gamma(3));
  EXPECT_EQ(documented_gamma("g5"), gamma5());
}

TEST(Gamma, IsAHermitianCliffordAlgebra) {
  for (int mu = 0; mu < 4; ++mu) {
    EXPECT_EQ(gamma(mu), SpinMatrix(gamma(mu).adjoint()));
    for (int nu = 0; nu < 4; ++nu) {
      const SpinMatrix anticommutator = gamma(mu) * gamma(nu) + gamma(nu) * gamma(mu);
      EXPECT_EQ(anticommutator, SpinMatrix((mu == nu ? 2 : 0) * SpinMatrix::Identity()));
    }
  }
}

}  // namespace
}  // namespace wcg
