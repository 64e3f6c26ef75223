// No command loses a file or a finished result.

#include "core/atomic_file.h"
#include "io/gauge_file.h"
#include "io/quark_file.h"
#include "support/in_folder.h"
#include "support/problems.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

class OutputRule : public InFolder {
 protected:
  OutputRule() {
    write_field("c1.ildg", 1);
    write_field("c2.ildg", 2);
  }

  void write_field(const std::string& name, int seed,
                   io::GaugeFormat format = io::GaugeFormat::ildg) const {
    io::write_gauge(folder.file(name), GaugeField::random(geometry, seed), format);
  }

  const Geometry geometry{{2, 2, 2, 4}};
  const std::string solve = "--gauge c1.ildg --kappa 0.1 --backend cpu ";
  const std::string correlators = "correlators c1.ildg --kappa 0.1 --backend cpu ";
  /// Each command that writes, up to the name of the file, and an ending that suits it.
  const std::vector<std::pair<std::string, std::string>> writers{
      {solve + "--output ", ".lime"},
      {solve + "--plot ", ".svg"},
      {"spectrum --count 1 " + solve + "--output ", ".npy"},
      {correlators + "--output ", ".csv"},
      {correlators + "--plot ", ".svg"},
      {correlators + "--save-propagator ", ".lime"},
      {"convert c1.ildg ", ".nersc"},
      {"flow c1.ildg --time 0 --backend cpu --plot ", ".svg"},
      {"spin xy --size 4 --temperature 1 --sweeps 1 --backend cpu --picture ", ".png"},
      {"generate --gauge c1.ildg --beta 6 --sweeps 1 --thermalize 0 --backend cpu --plot ",
       ".svg"}};
};

TEST_F(OutputRule, AGaugeFileIsReplacedOnlyWithOverwrite) {
  for (const auto& [command, ending] : writers) {
    const std::string victim = "victim" + ending;
    copy("c2.ildg", victim);
    expect_refusal(command + victim, "--overwrite");
    EXPECT_TRUE(bytes(victim) == bytes("c2.ildg")) << command;
    results(command + victim + " --overwrite");
    EXPECT_FALSE(bytes(victim) == bytes("c2.ildg")) << command;
  }
}

TEST_F(OutputRule, EveryFormatACheckpointAndADamagedFieldAreKnownByContent) {
  results("generate --lattice 2^4 --beta 6 --sweeps 1 --backend cpu --output run");
  write_text_file(folder.file("cut"), bytes("c2.ildg").substr(0, 5000));
  Names victims{"run.checkpoint", "cut"};
  for (const std::string& format : names_of(io::GaugeFormat{})) {
    write_field(victims.emplace_back(format), 3, parse_name<io::GaugeFormat>(format, "format"));
  }
  for (const std::string& victim : victims) {
    expect_refusal(solve + "--output " + victim, "would destroy");
  }
}

TEST_F(OutputRule, AGlobInThePlaceOfAnOutputDestroysNothing) {
  const std::string before = bytes("c1.ildg") + bytes("c2.ildg");
  expect_refusal("correlators --kappa 0.13 --output c?.ildg", "gauge file");
  expect_refusal("convert c[12].ildg", "gauge file");
  EXPECT_TRUE(bytes("c1.ildg") + bytes("c2.ildg") == before);
}

TEST_F(OutputRule, AnInputIsNeverReplaced) {
  for (const auto& [command, ending] : writers) {
    if (command.starts_with("spin")) continue;
    std::filesystem::remove(folder.file("alias" + ending));
    std::filesystem::create_symlink("c1.ildg", folder.file("alias" + ending));
    expect_refusal(fmt::format("{}alias{} --overwrite", command, ending), "input");
  }
  results(solve + "--output x.npy");
  expect_refusal(solve + "--source x.npy --output ./x.npy --overwrite", "input");
  const std::string chain =
      "generate --beta 6 --backend cpu --overwrite --thermalize 1 --sweeps 4 ";
  expect_refusal(chain + "--gauge c1.ildg --output c1.ildg", "input");
  copy("c1.ildg", "b.000003.ildg");
  expect_refusal(chain + "--gauge b.000003.ildg --output b.ildg --save-every 2", "input");
}

TEST_F(OutputRule, ACommandCanBeRepeatedAndMakesItsFolders) {
  int number = 0;
  for (const auto& [command, ending] : writers) {
    const std::string path = fmt::format("new{}/below/result{}", ++number, ending);
    results(command + path);
    std::filesystem::remove_all(folder.file("cache"));
    results(command + path);
    EXPECT_TRUE(exists(path)) << command;
  }
  for (const std::string& format : names_of(io::GaugeFormat{})) {
    results("convert c1.ildg again." + format);
    results("convert c1.ildg again." + format);
    expect_refusal("convert c2.ildg again." + format, "--overwrite");
  }
}

TEST_F(OutputRule, ANameThatPromisesAnotherFormatIsRefused) {
  for (const std::string& arguments :
       {solve + "--output x.h5", solve + "--output x.CSV", correlators + "--output c.npy",
        correlators + "--save-propagator p.h5", "spectrum " + solve + "--output v.npz",
        std::string("generate --lattice 2^4 --beta 6 --backend cpu --output u.h5"),
        std::string("spin xy --temperature 1 --picture p.jpg")}) {
    expect_refusal(arguments, "its name promises");
  }
  results(solve + "--output prop.0.13");
  results(correlators + "--output C.JSON");
  EXPECT_THAT(bytes("C.JSON"), testing::StartsWith("{"));
}

TEST_F(OutputRule, PropagatorsOfDifferentSourcesNeverShareAName) {
  for (const std::string ending : {".lime", ".npy"}) {
    const std::string saving = correlators + "--save-propagator '{file}" + ending + "' ";
    results(saving);
    const std::string first = bytes("c1.ildg" + ending);
    for (const char* other : {"--source point:0,0,0,1", "--source wall", "--smear-source 1"}) {
      expect_refusal(saving + other, "{source}");
    }
    EXPECT_TRUE(bytes("c1.ildg" + ending) == first);
  }
  results(correlators + "--save-propagator '{source}.lime' --source point:1,0,0,2");
  results(correlators + "--save-propagator '{source}.lime' --source wall:3 --smear-source 2");
  EXPECT_TRUE(exists("point_1_0_0_2.lime"));
  EXPECT_TRUE(exists("wall_3_smear2_0.25.lime"));
}

// A limit on the size of files lets a name pass its trial, and then fails the write.
TEST_F(OutputRule, ResultsArePrintedIfAFileCannotBeWritten) {
  for (const auto& [command, key] :
       {std::pair("flow c1.ildg --time 0 --plot f.svg", "energy_clover"),
        {"spin xy --size 4 --temperature 1 --sweeps 9 --plot s.svg --picture s.png", "energy"}}) {
    const Outcome outcome = run(command + std::string(" --backend cpu --json"), "ulimit -f 3;");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("cannot write"));
    EXPECT_TRUE(outcome.json().contains(key));
  }
  EXPECT_FALSE(exists("s.svg"));
}

TEST_F(OutputRule, AValueThatWouldBeDroppedOrIsMissingIsRefused) {
  const std::string small = "--lattice 2^4 --backend cpu ";
  expect_refusal(small + "--kappa 0.13 --kappa 0.14", "with commas");
  expect_refusal(small + "--kappa 0.13 --source z2 --source point", "given twice");
  expect_refusal("flow --gauge c1.ildg --gauge c2.ildg", "given twice");
  expect_refusal("correlators --lattice 2^4 --kappa 0.1", "name the gauge files");
  expect_refusal("generate --beta 6 " + small + "--output ''", "--output needs a value");
  expect_refusal(small + "--kappa 0.1 --output --json", "--output needs a value");
  results(small + small + "--kappa 0.1");
}

TEST_F(OutputRule, AFileNameStaysText) {
  for (const char* name : {"=1+1", "[a,b]", "bell\a\xff"}) copy("c2.ildg", name);
  EXPECT_EQ(results("info '[a,b]'")["file"], "[a,b]");
  results("correlators =1+1 '[a,b]' --kappa 0.1 --backend cpu --output c.csv");
  EXPECT_THAT(bytes("c.csv"), testing::AllOf(HasSubstr(",./=1+1,"), HasSubstr(",\"[a,b]\",")));
  results("--gauge bell* --kappa 0.1 --backend cpu --output x.lime");
  EXPECT_THAT(bytes("x.lime"), HasSubstr(">bell?"
                                         "?</parameter>"));
}

TEST_F(OutputRule, APropagatorTakesTheShapeOfItsSourceOrTheOneAskedFor) {
  const std::string matrices = "(4, 2, 2, 2, 4, 4, 3, 3)";
  results(solve + "--propagator --output vectors.npy");
  results(solve + "--propagator --npy-layout matrices --output matrices.npy");
  results(solve + "--source matrices.npy --output second.npy");
  results(correlators + "--npy-layout matrices --save-propagator saved.npy");
  EXPECT_THAT(bytes("vectors.npy"), HasSubstr("(12, 4, 2, 2, 2, 4, 3)"));
  for (const char* name : {"matrices.npy", "second.npy", "saved.npy"}) {
    EXPECT_THAT(bytes(name).substr(0, 128), HasSubstr(matrices));
  }
  EXPECT_TRUE(same_bits(io::read_quarks(folder.file("matrices.npy"), geometry, 4),
                        io::read_quarks(folder.file("vectors.npy"), geometry, 4)));
  expect_refusal(solve + "--npy-layout matrices --output one.npy", "--propagator");
}

}  // namespace
}  // namespace wcg::test
