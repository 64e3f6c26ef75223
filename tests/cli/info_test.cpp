#include <gmock/gmock.h>

#include "core/atomic_file.h"
#include "io/gauge_file.h"
#include "support/program.h"
#include "support/scratch.h"

namespace wcg {
namespace {

using testing::HasSubstr;

class Info : public testing::Test {
 protected:
  Info() { io::write_gauge(good, field, io::GaugeFormat::ildg); }

  static test::Outcome info(const std::vector<std::string>& paths, const std::string& options) {
    std::string arguments = "info " + options;
    for (const std::string& path : paths) arguments += ' ' + test::shell_word(path);
    return test::run_program(arguments);
  }

  const test::ScratchFolder folder;
  const std::string good = folder.file("première conf");
  const GaugeField field = GaugeField::random(Geometry({4, 2, 2, 6}), 1);
};

TEST_F(Info, PrintsEveryPromisedKeyInFullPrecision) {
  const test::Outcome outcome = info({good}, "--json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json json = outcome.json();
  EXPECT_EQ(json["format"], "ildg");
  EXPECT_EQ(json["lattice"].get<Extents>(), field.geometry().extents());
  EXPECT_EQ(json["checksum"], "ok");
  EXPECT_EQ(json["plaquette"], plaquette(field).mean());
  EXPECT_EQ(json["link_trace"], link_trace(field));
  EXPECT_EQ(Complex(json["polyakov"][0], json["polyakov"][1]), polyakov_loop(field));
  EXPECT_EQ(json["unitarity"], unitarity_defect(field));
}

TEST_F(Info, GoesOnPastABadFile) {
  const std::string bad = folder.file("bad");
  write_text_file(bad, "");
  const test::Outcome outcome = info({good, bad, good}, "--json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(bad));
  const nlohmann::json files = outcome.json()["files"];
  ASSERT_EQ(files.size(), 3);
  EXPECT_THAT(files[1]["error"], HasSubstr("empty"));
  EXPECT_EQ(files[2], files[0]);
  EXPECT_THAT(info({bad, good}, "").out, HasSubstr("Polyakov loop"));
}

TEST_F(Info, NeedsTheOptionForAWrongChecksum) {
  std::string bytes = test::read_file(good);
  bytes[bytes.size() - 1001] ^= 1;
  write_text_file(good, bytes);
  EXPECT_EQ(info({good}, "").status, 2);
  const test::Outcome outcome = info({good}, "--json --ignore-checksum");
  EXPECT_EQ(outcome.json()["checksum"], "ignored");
  EXPECT_THAT(outcome.err, HasSubstr("warning"));
}

TEST_F(Info, RefusesAWrongSizeAndAnEmptyList) {
  EXPECT_EQ(info({good}, "--lattice 4^4").status, 2);
  EXPECT_EQ(info({}, "").status, 2);
}

}  // namespace
}  // namespace wcg
