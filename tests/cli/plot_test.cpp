#include "cli/plot/plot.h"

#include <gmock/gmock.h>

#include <cmath>

#include "cli/plot/scale.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> tick_labels(bool logarithmic, const std::vector<double>& values) {
  std::vector<std::string> labels;
  for (const PlotTick& tick : PlotScale({"", logarithmic}, values, 0, 1).ticks()) {
    labels.push_back(tick.label);
  }
  return labels;
}

int occurrences(const std::string& text, const std::string& piece) {
  int count = 0;
  for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

TEST(Plot, LabelsRoundValues) {
  EXPECT_THAT(tick_labels(false, {-0.11, 0.31}), ElementsAre("-0.1", "0.0", "0.1", "0.2", "0.3"));
  EXPECT_THAT(tick_labels(false, {0, 3}), ElementsAre("0", "1", "2", "3"));
  EXPECT_THAT(tick_labels(true, {1e-21, 2, 0, -1}),
              ElementsAre("10⁻²⁰", "10⁻¹⁵", "10⁻¹⁰", "10⁻⁵", "1"));
  EXPECT_THAT(tick_labels(true, {0.9, 11}), ElementsAre("1", "2", "5", "10"));
  for (const bool logarithmic : {false, true}) {
    for (const double only : {0.0, 0.59, 1e-250, HUGE_VAL}) {
      EXPECT_THAT(tick_labels(logarithmic, {only}).size(),
                  testing::AllOf(testing::Ge(2), testing::Le(9)));
    }
  }
}

TEST(Plot, SkipsWhatItCannotShow) {
  const PlotSeries series{
      "", PlotStyle::dots, {{0, 1, 5}, {1, NAN}, {2, -1}, {HUGE_VAL, 1}, {4, 2, NAN}, {5, 0}}};
  const std::string svg = to_svg({"", {{"", {"x"}, {"y", true}, {series}}, {}}});
  EXPECT_EQ(occurrences(svg, "<circle"), 2);
  EXPECT_EQ(occurrences(svg, "nan") + occurrences(svg, "inf"), 0);
}

TEST(Plot, EscapesItsText) {
  EXPECT_THAT(to_svg({"<b>&\x01 \xff é"}), HasSubstr(">&lt;b&gt;&amp;? ? é</text>"));
}

TEST(ResidualPlot, MarksEachCorrectionEvenOfAFailedSolve) {
  const test::ScratchFolder folder;
  const std::string path = folder.file("r.svg");
  const std::string solve = "--lattice 4^4 --backend cpu --json --plot " + test::shell_word(path);

  const test::Outcome failed = test::run_program(solve + " --kappa 0.1 --max-iterations 3");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(test::read_file(path), HasSubstr("not converged"));
  // One more for the first residual, and one in the legend.
  EXPECT_EQ(occurrences(test::read_file(path), "<circle"),
            failed.json()["corrections"].get<int>() + 2);

  EXPECT_EQ(test::run_program(solve + " --action staggered --mass 0.1,0.5").status, 0);
  EXPECT_THAT(test::read_file(path),
              testing::AllOf(HasSubstr("multi-shift"), HasSubstr("mass 0.5")));

  const test::Outcome refused = test::run_program(solve + "/below.svg --kappa 0.1");
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
}

}  // namespace
}  // namespace wcg::cli
