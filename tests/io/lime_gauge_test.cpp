#include "io/samples.h"

namespace wcg::io {
namespace {

Records ildg_records(Precision precision = Precision::double_) {
  return unpack_lime(gauge_bytes(GaugeFormat::ildg, {precision}));
}

std::string ildg_with(const std::string& type, const std::string& from, const std::string& to) {
  Records records = ildg_records();
  payload_of(records, type) = replaced(payload_of(records, type), from, to);
  return pack_lime(records);
}

TEST(LimeGauge, IgnoresRecordOrderUnknownRecordsAndLooseXml) {
  Records reversed = ildg_records();
  std::ranges::reverse(reversed);
  Records extended = ildg_records();
  extended.insert(extended.begin(), {"rng-state", std::string(13, '\xff')});
  extended.push_back({"empty", ""});
  extended.push_back({"unpadded", "x"});
  const std::string padded = pack_lime(extended);
  for (const std::string& bytes : {
           pack_lime(reversed),
           padded.substr(0, padded.size() - 7),
           padded + '\n',
           ildg_with("ildg-format", ">", ">\r\n "),
           ildg_with("ildg-format", "<lx>", "<LX unit=\"sites>"),
           ildg_with("ildg-format", "<field>su3gauge</field>", ""),
           ildg_with("scidac-checksum", "<suma>", "<suma> 0x"),
       }) {
    const GaugeFile file = read_gauge_bytes(bytes);
    EXPECT_EQ(distance(file.field, sample_field()), 0);
    EXPECT_EQ(file.checksum, ChecksumState::ok);
  }
}

TEST(LimeGauge, TakesTheSizeOfABareFileFromTheUser) {
  for (const Precision precision : {Precision::single, Precision::double_}) {
    const std::string bare =
        pack_lime(without(ildg_records(precision),
                          {"ildg-format", "scidac-private-file-xml", "scidac-private-record-xml"}));
    EXPECT_EQ(read_gauge_bytes(bare, {sample_field().geometry().extents()}).precision, precision);
    EXPECT_THAT(refusal(bare), HasSubstr("`lattice"));
    EXPECT_THAT(refusal(bare, {.lattice = Extents{8, 2, 6, 2}, .tile = true}),
                HasSubstr("convert it first"));
    // Half and twice the volume fit the length in the other precision.
    for (const Extents& wrong : {Extents{2, 2, 6, 2}, {8, 2, 6, 2}, {4, 4, 4, 4}}) {
      EXPECT_THAT(refusal(bare, {wrong, true}), HasSubstr("`lattice"));
    }
  }
}

TEST(LimeGauge, ReadsTwoRowsAsIldgNowAllows) {
  const std::string nersc = gauge_bytes(GaugeFormat::nersc, {.rows = 2});
  Records records = without(unpack_lime(ildg_with("ildg-format", "<lx>", "<rows>2</rows><lx>")),
                            {"scidac-checksum"});
  payload_of(records, "ildg-binary-data") = nersc.substr(nersc.find("END_HEADER\n") + 11);
  EXPECT_LT(distance(read_gauge_bytes(pack_lime(records)).field, sample_field()), 1e-15);
}

TEST(LimeGauge, OnlyWarnsOfAStaleXlfPlaquette) {
  Records records = ildg_records();
  records.push_back({"xlf-info", " plaquette = 0.607880\n beta = 6.0"});
  EXPECT_THAT(test::log_of([&] { read_gauge_bytes(pack_lime(records)); }), HasSubstr("0.60788"));
}

TEST(LimeGauge, NamesWhatIsWrong) {
  const std::string file_xml = "scidac-private-file-xml";
  const std::string record_xml = "scidac-private-record-xml";
  EXPECT_THAT(refusal(ildg_with("ildg-format", "su3gauge", "su2gauge")), HasSubstr("SU(2)"));
  EXPECT_THAT(refusal(ildg_with(record_xml, "<colors>3", "<colors>2")), HasSubstr("SU(2)"));
  EXPECT_THAT(refusal(ildg_with(record_xml, "ColorMatrix", "DiracFermion")), HasSubstr("quark"));
  EXPECT_THAT(refusal(ildg_with("ildg-format", ">64<", ">32<")), HasSubstr("length"));
  EXPECT_THAT(refusal(ildg_with("ildg-format", "<lx>4", "<lx>8")), HasSubstr("contradict"));
  EXPECT_THAT(refusal(ildg_with(file_xml, "<volfmt>0", "<volfmt>2")), HasSubstr("one part"));
  EXPECT_THAT(refusal(ildg_with(file_xml, "<dims>", "<dims>8 ")), HasSubstr("5 dimensions"));
  EXPECT_THAT(refusal(pack_lime(without(ildg_records(), {"ildg-binary-data"}))),
              HasSubstr("no LIME record"));
  EXPECT_THAT(refusal(gauge_bytes(GaugeFormat::ildg).replace(8, 8, 8, '\xff')),
              HasSubstr("length of 18446744073709551615"));
}

}  // namespace
}  // namespace wcg::io
