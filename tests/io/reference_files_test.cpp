#include "io/encoding.h"
#include "io/samples.h"
#include "support/reference.h"

namespace wcg::io {
namespace {

void expect_observables(const GaugeObservables& found, const nlohmann::json& expected) {
  const auto value = [&](const char* key) { return expected.at(key).at("value"); };
  EXPECT_NEAR(found.plaquette.mean(), value("plaquette"), 1e-12);
  EXPECT_NEAR(found.plaquette.spatial, value("plaquette_spatial"), 1e-12);
  EXPECT_NEAR(found.plaquette.temporal, value("plaquette_temporal"), 1e-12);
  EXPECT_NEAR(found.link_trace, value("link_trace"), 1e-12);
  EXPECT_NEAR(found.polyakov_loop.real(), value("polyakov_loop")[0], 1e-12);
  EXPECT_NEAR(found.polyakov_loop.imag(), value("polyakov_loop")[1], 1e-12);
  // The reference gives two digits.
  const double defect = value("unitarity_defect");
  EXPECT_NEAR(found.unitarity_defect, defect, 0.05 * defect + 1e-15);
}

/// Checks that a file which needs an option is refused without it, and returns the options.
ReadOptions options_after_refusal(const std::string& path, const nlohmann::json& entry) {
  const std::string error = test::input_error_of([&] { read_gauge(path); });
  if (entry["status"] == "needs_dims") {
    EXPECT_THAT(error, HasSubstr("`lattice"));
    return {.lattice = entry["dims"].get<Extents>()};
  }
  if (entry["status"] != "bad_checksum") return {};
  EXPECT_THAT(error, HasSubstr("`ignore_checksum`"));
  for (const char* sum : {"stored", "computed"}) {
    for (const std::string word : entry["checksum"][sum]["value"]) {
      EXPECT_THAT(error, HasSubstr(word));
    }
  }
  return {.ignore_checksum = true};
}

TEST(ReferenceFiles, ReadAsOtherProgramsReadThem) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& entry : test::reference_files()) {
    const std::string path = test::reference_path(entry["file"]);
    SCOPED_TRACE(path);
    const ReadOptions options = options_after_refusal(path, entry);
    const GaugeFile file = read_gauge(path, options);
    EXPECT_EQ(name(file.format), entry["format"].get<std::string>());
    EXPECT_EQ(bits_of(file.precision), entry["precision"]);
    EXPECT_EQ(file.rows, entry["stored_rows"]);
    EXPECT_EQ(file.field.geometry().extents(), entry["dims"].get<Extents>());
    EXPECT_EQ(read_gauge_extents(path, options), entry["dims"].get<Extents>());
    EXPECT_EQ(file.boundary == GaugeBoundary::open, entry["status"] == "open_boundary");
    EXPECT_EQ(file.checksum == ChecksumState::absent, entry["checksum"].is_null());
    EXPECT_EQ(file.checksum == ChecksumState::ignored, entry["status"] == "bad_checksum");
    expect_observables(file.observables, entry["gauge"]);
  }
}

TEST(ReferenceFiles, AreWrittenBackWithTheSameBytesOfLinksAndChecksums) {
  SKIP_WITHOUT_REFERENCE();
  const auto both_files = [](const std::string& name) {
    const std::string path = test::reference_path("gauge/" + name);
    const GaugeFile file = read_gauge(path);
    return std::pair(test::read_file(path), gauge_bytes(file.format, {file.precision}, file.field));
  };
  for (const auto& [name, skipped] : {std::pair("milc_4x4x4x4_le.milc", 84),
                                      {"openqcd_8x8x4x12.openqcd", 24},
                                      {"ddalphaamg_4x4x4x4.ddalphaamg", 24}}) {
    const auto [theirs, ours] = both_files(name);
    EXPECT_TRUE(theirs.substr(skipped) == ours.substr(skipped)) << name;
    EXPECT_EQ(theirs.substr(0, 16), ours.substr(0, 16)) << name;
  }
  const auto [theirs, ours] = both_files("milc_4x4x4x4_f32.ildg");
  Records their_records = unpack_lime(theirs);
  Records our_records = unpack_lime(ours);
  for (const char* type :
       {"scidac-private-file-xml", "ildg-format", "ildg-binary-data", "scidac-checksum"}) {
    EXPECT_TRUE(payload_of(their_records, type) == payload_of(our_records, type)) << type;
  }
}

}  // namespace
}  // namespace wcg::io
