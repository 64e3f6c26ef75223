#include "io/quark_file.h"

#include "core/atomic_file.h"
#include "io/encoding.h"
#include "io/samples.h"

namespace wcg::io {
namespace {

class QuarkFile : public testing::Test {
 protected:
  /// Each value spells out its place: the real part counts up in the order of a file.
  QuarkField numbered(int spins, int sources) const {
    QuarkField field(geometry, spins, sources);
    const int components = spins * colours;
    for (int source = 0; source < sources; ++source) {
      for (int i = 0; i < geometry.volume() * components; ++i) {
        field.at(geometry.site(i / components), i / colours % spins, i % colours, source) =
            Complex(i, source);
      }
    }
    return field;
  }

  /// The values of numbered(), as a file must hold them.
  template <typename Real>
  static std::string counting(int begin, int end, std::endian order) {
    std::string bytes;
    for (int i = begin; i < end; ++i) {
      bytes += to_bytes(static_cast<Real>(i), order) + to_bytes(Real{0}, order);
    }
    return bytes;
  }

  std::string bytes_of(const QuarkField& field, const std::string& name,
                       const Metadata& metadata = {}) const {
    write_quarks(folder.file(name), field, metadata);
    return test::read_file(folder.file(name));
  }

  QuarkField read(const std::string& bytes, int spins = 4, bool ignore_checksum = false) const {
    write_text_file(folder.file("in"), bytes);
    return read_quarks(folder.file("in"), geometry, spins, ignore_checksum);
  }

  std::string error(const std::string& bytes, int spins = 4) const {
    return test::input_error_of([&] { read(bytes, spins); });
  }

  /// A SciDAC file from another program, with that description and data.
  static std::string foreign(const std::string& description, const std::string& data) {
    return pack_lime({{"scidac-private-file-xml", "<dims>4 2 2 6</dims>"},
                      {"scidac-private-record-xml", description},
                      {"scidac-binary-data", data}});
  }

  static bool same(const QuarkField& a, const QuarkField& b) {
    return std::ranges::all_of(both_parities, [&](Parity parity) {
      return std::ranges::equal(a.half(parity).values(), b.half(parity).values());
    });
  }

  const test::ScratchFolder folder;
  const Geometry geometry{{4, 2, 2, 6}};
  static constexpr int sites = 96;
};

TEST_F(QuarkFile, ScidacHasColourFastestAndCarriesTheParameters) {
  Records records = unpack_lime(bytes_of(numbered(4, 1), "x", {{"kappa", "0.13"}, {"a", "<&>"}}));
  EXPECT_TRUE(payload_of(records, "scidac-binary-data") ==
              counting<double>(0, 12 * sites, std::endian::big));
  EXPECT_THAT(payload_of(records, "scidac-file-xml"),
              AllOf(HasSubstr(R"(<parameter name="kappa">0.13<)"), HasSubstr("&lt;&amp;&gt;"),
                    HasSubstr("DeGrand-Rossi")));
}

TEST_F(QuarkFile, NpyHasAnAlignedHeaderAndColourFastest) {
  const std::string bytes = bytes_of(numbered(4, 1), "x.npy");
  EXPECT_EQ(bytes.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_THAT(bytes.substr(10, 118), HasSubstr("'shape': (6, 2, 2, 4, 4, 3)"));
  EXPECT_TRUE(bytes.substr(128) == counting<double>(0, 12 * sites, std::endian::little));
}

TEST_F(QuarkFile, PropagatorPairsEachSolutionWithItsSource) {
  for (const int spins : {1, 4}) {
    const QuarkField solutions = numbered(spins, 3 * spins);
    write_propagator(folder.file("p"), QuarkField(geometry, spins, 3 * spins), solutions, {});
    const std::string bytes = test::read_file(folder.file("p"));
    const Records records = unpack_lime(bytes);
    ASSERT_EQ(records.size(), 2 + 2 * 4 * 3 * spins);
    // The label of the second solution: MILC insists that spin runs fastest.
    EXPECT_THAT(records[2 + 3 * 4 + 1].payload,
                HasSubstr(spins == 4 ? "<spin>1</spin><color>0</color>" : "<color>1</color>"));
    EXPECT_TRUE(same(read(bytes, spins), solutions));
  }
}

TEST_F(QuarkFile, ReadsSinglePrecisionFromOtherPrograms) {
  const std::string floats = counting<float>(0, 3 * sites, std::endian::big);
  const std::string npy =
      replaced(bytes_of(numbered(1, 1), "x.npy").substr(0, 128), "'<c16'", "'>c8' ");
  for (const std::string& bytes :
       {foreign("<precision>F</precision><typesize>24</typesize>", floats),
        pack_lime({{"scidac-binary-data", floats}}), npy + floats,
        replaced(npy, "1, 3)", "3)   ") + floats}) {
    EXPECT_TRUE(same(read(bytes, 1), numbered(1, 1)));
  }
}

TEST_F(QuarkFile, ReadsSeveralVectorsToASiteAndSpinMatrices) {
  const std::string data = counting<double>(0, 144 * sites, std::endian::big);
  const Site site = geometry.site(5);
  const QuarkField list = read(foreign("<precision>D</precision><datacount>12</datacount>", data));
  EXPECT_EQ(list.at(site, 2, 1, 7).real(), 5 * 144 + 7 * 12 + 2 * 3 + 1);
  const QuarkField matrix =
      read(foreign("<precision>D</precision><typesize>2304</typesize>", data));
  EXPECT_EQ(matrix.at(site, 2, 0, 3 * 1 + 2).real(), 5 * 144 + (2 * 4 + 1) * 9 + 0 * 3 + 2);
}

TEST_F(QuarkFile, ReadsASourceStoredOnOneTimeSlice) {
  const std::string slice =
      "<recordtype>2</recordtype><hyperlower>0 0 0 2</hyperlower><hyperupper>3 1 1 2</hyperupper>";
  const std::string data = counting<double>(32 * 12, 48 * 12, std::endian::big);
  const QuarkField field = read(foreign(slice, data));
  EXPECT_EQ(field.at(geometry.site(31), 3, 2), 0.0);
  EXPECT_EQ(field.at(geometry.site(32), 0, 0), 32.0 * 12);
  EXPECT_EQ(field.at(geometry.site(48), 0, 0), 0.0);
  EXPECT_THAT(error(foreign(replaced(slice, "1 1 2", "1 1 6"), data)), HasSubstr("time slices"));
}

TEST_F(QuarkFile, NamesWhatIsWrongInEitherFormat) {
  QuarkField poisoned = numbered(4, 1);
  poisoned.at(geometry.site(7), 1, 1) = {0, NAN};
  const QuarkField transposed(Geometry({6, 2, 2, 4}), 4);
  for (const char* name : {"x.lime", "x.npy"}) {
    const std::string bytes = bytes_of(numbered(4, 1), name);
    EXPECT_THAT(error(bytes, 1), HasSubstr("action need"));
    EXPECT_THAT(error(bytes.substr(0, 9000)), HasSubstr("truncated"));
    EXPECT_THAT(error(bytes_of(poisoned, name)), HasSubstr("NaN"));
    EXPECT_THAT(error(bytes_of(transposed, name)), HasSubstr("lattice"));
  }
  EXPECT_THAT(error("text"), HasSubstr("format is unknown"));
}

TEST_F(QuarkFile, RefusesDamagedOrNewerScidacFiles) {
  std::string bytes = bytes_of(numbered(4, 2), "x");
  Records cut = unpack_lime(bytes);
  cut.resize(cut.size() - 4);
  EXPECT_THAT(error(pack_lime(cut)), HasSubstr("1 of its 2 vectors"));
  EXPECT_THAT(error(replaced(bytes, "<format>1", "<format>2")), HasSubstr("upgrade"));
  EXPECT_THAT(error(replaced(gauge_bytes(GaugeFormat::ildg), "4 2 6 2", "4 2 2 6")),
              HasSubstr("gauge field"));
  bytes[bytes.size() - 1001] ^= 1;
  EXPECT_THAT(error(bytes), HasSubstr("`ignore_checksum`"));
  EXPECT_EQ(read(bytes, 4, true).sources(), 2);
}

TEST_F(QuarkFile, SaysHowToMendAnUnsuitableArray) {
  const std::string bytes = bytes_of(numbered(4, 1), "x.npy");
  EXPECT_THAT(error(replaced(bytes, "'<c16'", "'<U4' ")), HasSubstr("astype(complex)"));
  EXPECT_THAT(error(replaced(bytes, "NUMPY\x01", "NUMPY\x04")), HasSubstr("version is 4"));
}

}  // namespace
}  // namespace wcg::io
