#include <gmock/gmock.h>

#include <filesystem>

#include "io/gauge_file.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

class Convert : public testing::Test {
 protected:
  Convert() { io::write_gauge(folder.file("in"), field, io::GaugeFormat::nersc); }

  /// Runs in the scratch folder, after the shell commands `before`.
  test::Outcome convert(const std::string& arguments, const std::string& before = "") const {
    return test::run_program("convert " + arguments,
                             fmt::format("cd {}; {}", test::shell_word(folder.path()), before));
  }

  const test::ScratchFolder folder;
  const GaugeField field = GaugeField::random(Geometry({4, 2, 2, 6}), 1);
};

TEST_F(Convert, KeepsEveryBitThroughAChainOfFormats) {
  std::string last = "in";
  for (const std::string format : {"ildg", "openqcd", "scidac", "npy", "nersc"}) {
    ASSERT_EQ(convert(fmt::format("{0} {1} --format {1}", last, format)).status, 0);
    const io::GaugeFile file = io::read_gauge(folder.file(last = format));
    EXPECT_EQ(name(file.format), format);
    EXPECT_TRUE(std::ranges::equal(file.field.links(), field.links()));
  }
}

TEST_F(Convert, SaysWhenItRounds) {
  const test::Outcome outcome = convert("in out.milc --json");
  EXPECT_EQ(outcome.json()["precision"], 32);
  EXPECT_THAT(outcome.err, testing::HasSubstr("32 bits"));
  EXPECT_EQ(convert("out.milc again.milc").err, "");
}

TEST_F(Convert, TilesAndWritesTheCompactForm) {
  ASSERT_EQ(convert("in out.nersc --tile --lattice 4x4x6x6 --rows 2 --precision single").status, 0);
  const io::GaugeFile file = io::read_gauge(folder.file("out.nersc"), {Extents{4, 4, 6, 6}});
  EXPECT_EQ(file.rows, 2);
  EXPECT_EQ(file.precision, Precision::single);
  EXPECT_NEAR(file.observables.plaquette.mean(), plaquette(field).mean(), 1e-7);
}

TEST_F(Convert, RepeatsItsBytesOnAnyNumberOfThreads) {
  convert("in 1.scidac --tile --lattice 8x8x8x6 --threads 1", "SOURCE_DATE_EPOCH=0");
  convert("in 3.scidac --tile --lattice 8x8x8x6 --threads 3", "SOURCE_DATE_EPOCH=0");
  EXPECT_TRUE(test::read_file(folder.file("1.scidac")) == test::read_file(folder.file("3.scidac")));
}

TEST_F(Convert, WritesNothingAfterABadArgument) {
  for (const char* arguments :
       {"in out", "in out --format hdf5", "absent out --format ildg", "in out --format ildg --tile",
        "in out --format milc --precision double"}) {
    EXPECT_EQ(convert(arguments).status, 2) << arguments;
    EXPECT_FALSE(std::filesystem::exists(folder.file("out")));
  }
}

TEST_F(Convert, DoesNotMoveASchroedingerBoundary) {
  GaugeField fixed = field;
  for (Index site = 0; site < field.geometry().slice_volume(); ++site) {
    for (int mu = 0; mu < 3; ++mu) fixed.link(site, mu) = {0.9, 0, 0, 0, 0.9, 0, 0, 0, 0.9};
  }
  io::write_gauge(folder.file("fixed"), fixed, io::GaugeFormat::ildg);
  const test::Outcome outcome = convert("fixed out.ildg --fix-gauge landau --backend cpu");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::HasSubstr("Schroedinger"));
  EXPECT_EQ(convert("fixed out.ildg").status, 0);
}

TEST_F(Convert, KeepsTheOldFileWhenSpaceRunsOut) {
  convert("in old.ildg");
  const std::string old = test::read_file(folder.file("old.ildg"));
  const test::Outcome outcome = convert("in old.ildg --overwrite", "ulimit -f 8;");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::HasSubstr("cannot write"));
  EXPECT_TRUE(test::read_file(folder.file("old.ildg")) == old);
}

}  // namespace
}  // namespace wcg
