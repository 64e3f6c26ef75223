// LIME files laid out as Grid, GPT and tmLQCD write them.

#include "core/atomic_file.h"
#include "io/encoding.h"
#include "io/output_rules.h"
#include "io/quark_file.h"
#include "io/samples.h"

namespace wcg::io {
namespace {

const Extents sample_size = sample_field().geometry().extents();

Record grid_format(const std::string& extents) {
  std::string elements;
  for (const char digit : extents) elements += fmt::format("\n  <elem>{}</elem>", digit);
  return {"grid-format", "<FieldMetaData><dimension>" + elements + "</dimension></FieldMetaData>"};
}

Record description(const std::string& datatype, Precision precision, int size, int count) {
  return {"scidac-private-record-xml",
          fmt::format("<datatype>{}</datatype><precision>{}</precision><colors>3</colors>"
                      "<typesize>{}</typesize><datacount>{}</datacount>",
                      datatype, bits_of(precision) == 64 ? 'D' : 'F',
                      Encoding{precision}.bytes(size), count)};
}

const Record zero_description{"scidac-private-record-xml",
                              "<datatype>0</datatype><precision>0</precision><colors>0</colors>"
                              "<typesize>0</typesize><datacount>0</datacount>"};

Record gpt_format(const std::string& type, Precision precision, int count) {
  return {"gpt-format", fmt::format("<gptFormat><grid>[4, 2, 6, 2];{};full</grid><n>{}</n>"
                                    "<otype>{};none</otype></gptFormat>",
                                    name(precision), count, type)};
}

/// GPT reverses its little-endian bytes eight at a time, whatever the precision.
std::string as_gpt(std::string data, Precision precision) {
  for (std::size_t at = 0; precision == Precision::single && at < data.size(); at += 8) {
    std::rotate(&data[at], &data[at + 4], &data[at + 8]);
  }
  return data;
}

class OtherPrograms : public testing::TestWithParam<Precision> {
 protected:
  static std::string links() {
    Records records = unpack_lime(gauge_bytes(GaugeFormat::ildg, {GetParam()}));
    return payload_of(records, "ildg-binary-data");
  }

  /// That many numbers for each site, which count up from `first`; each has the imaginary part -1.
  static std::string numbers(int per_site, int first = 0) {
    const Encoding encoding{GetParam()};
    std::vector<Complex> values(per_site * sample_field().geometry().volume());
    for (Complex& value : values) value = Complex(first++, -1);
    std::string bytes(encoding.bytes(std::ssize(values)), '\0');
    encoding.encode(values, bytes.data());
    return bytes;
  }

  QuarkField read(const Records& records, int spins = 4, const Extents& size = sample_size) const {
    write_text_file(folder.file("in"), pack_lime(records));
    EXPECT_EQ(content_of(folder.file("in")), Content::quark_vectors);
    return read_quarks(folder.file("in"), Geometry(size), spins);
  }

  void expect_size_enforced(const Records& records) const {
    EXPECT_THAT(test::input_error_of([&] {
                  read(records, 4, {4, 6, 2, 2});
                }),
                HasSubstr("its lattice is 4x2x6x2"));
    EXPECT_THAT(refusal(pack_lime(records)), HasSubstr("quark vectors"));
  }

  const test::ScratchFolder folder;
  const Site site = sample_field().geometry().site(5);
};

TEST_P(OtherPrograms, LinksHaveTheSizeThatAnyRecordStates) {
  const Precision precision = GetParam();
  const Record gpt = gpt_format("ot_matrix_su_n_fundamental_group(3)", precision, 4);
  const Records grid{grid_format("4262"),
                     description("GRID_LorentzVector4_ColourMatrix3", precision, 9, 4),
                     {"ildg-binary-data", links()}};
  for (const Records& records :
       {grid, Records{{"gpt-binary-data", as_gpt(links(), precision)}, gpt},
        Records{{"gpt-binary-data", links()}, gpt},
        Records{grid_format(""),
                zero_description,
                {"ildg-binary-data", as_gpt(links(), precision)},
                gpt}}) {
    const std::string bytes = pack_lime(records);
    EXPECT_LE(distance(read_gauge_bytes(bytes).field, sample_field()),
              precision == Precision::single ? 1e-7 : 0);
    EXPECT_THAT(refusal(bytes, {Extents{4, 6, 2, 2}}), HasSubstr("its lattice is 4x2x6x2"));
  }
  EXPECT_THAT(refusal(pack_lime({grid_format("4622"), grid[2], gpt})), HasSubstr("contradict"));
  EXPECT_THAT(refusal(pack_lime({grid_format("84262"), grid[2]})), HasSubstr("5 dimensions"));
}

TEST_P(OtherPrograms, GridWritesVectorsAndPropagators) {
  const auto grid = [](const std::string& datatype, int size) {
    return Records{grid_format("4262"),
                   description(datatype, GetParam(), size, 1),
                   {"ildg-binary-data", numbers(size)}};
  };
  const Records vector = grid("GRID_SpinVector4_ColourVector3", 12);
  EXPECT_EQ(read(vector).at(site, 2, 1), Complex(5 * 12 + 2 * 3 + 1, -1));
  expect_size_enforced(vector);
  EXPECT_EQ(read(grid("GRID_SpinMatrix4_ColourMatrix3", 144)).at(site, 2, 0, 3 * 1 + 2),
            Complex(5 * 144 + (2 * 4 + 1) * 9 + 2, -1));
  EXPECT_EQ(read(grid("GRID_ColourVector3", 3), 1).at(site, 0, 1), Complex(5 * 3 + 1, -1));
}

TEST_P(OtherPrograms, GptWritesListsOfVectorsAndPropagators) {
  const Record two = gpt_format("ot_vector_spin_color(4,3)", GetParam(), 2);
  const std::string data = as_gpt(numbers(24), GetParam());
  for (const Records& records :
       {Records{{"gpt-binary-data", data}, two},
        Records{grid_format(""), zero_description, {"ildg-binary-data", data}, two}}) {
    EXPECT_EQ(read(records).at(site, 2, 1, 1), Complex(5 * 24 + 12 + 2 * 3 + 1, -1));
    expect_size_enforced(records);
  }
  const QuarkField propagator = read({{"gpt-binary-data", as_gpt(numbers(144), GetParam())},
                                      gpt_format("ot_matrix_spin_color(4,3)", GetParam(), 1)});
  EXPECT_EQ(propagator.at(site, 2, 0, 3 * 1 + 2), Complex(5 * 144 + (2 * 4 + 1) * 9 + 2, -1));
}

TEST_P(OtherPrograms, OfTmlqcdSourcesAndSinksOnlyTheSinksCount) {
  const auto format = [](const std::string& type, int lz) {
    return Record{type, fmt::format("<field>diracFermion</field><precision>{}</precision><lx>4</lx>"
                                    "<ly>2</ly><lz>{}</lz><lt>2</lt>",
                                    bits_of(GetParam()), lz)};
  };
  const Record source_format = format("etmc-source-format", 6);
  const Record sink_format = format("etmc-propagator-format", 4);
  const Record source{"scidac-binary-data", numbers(12)};
  const Record sink{"scidac-binary-data", numbers(12, 1000)};
  for (const auto& [records, vectors] :
       {std::pair(Records{source_format, source, sink_format, sink}, 1),
        {{source_format, source, source, sink_format, sink, sink}, 2},
        {{source_format, source, sink_format, sink, source_format, source, sink_format, sink}, 2},
        {{{"propagator-type", "DiracFermion_Source_Sink_Pairs"}, sink_format, source, sink}, 1}}) {
    const QuarkField field = read(records);
    ASSERT_EQ(field.sources(), vectors);
    EXPECT_EQ(field.at(site, 0, 0, vectors - 1), Complex(1000 + 5 * 12, -1));
    expect_size_enforced(records);
  }
  EXPECT_EQ(read({source_format, source}).at(site, 0, 0), Complex(5 * 12, -1));
}

INSTANTIATE_TEST_SUITE_P(InEitherPrecision, OtherPrograms,
                         testing::Values(Precision::single, Precision::double_));

TEST(OtherMilcFiles, AreNamedAndNotTakenForOpenqcd) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const auto starting_with = [&](int magic) {
      std::string bytes = to_bytes(magic, order);
      for (int word = 0; word < 100; ++word) bytes += to_bytes(4, order);
      return refusal(bytes);
    };
    EXPECT_THAT(starting_with(59354), HasSubstr("old MILC file"));
    EXPECT_THAT(starting_with(12781), HasSubstr("MILC propagator"));
    EXPECT_THAT(starting_with(53546), HasSubstr("format is unknown"));
  }
}

}  // namespace
}  // namespace wcg::io
