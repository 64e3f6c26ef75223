#include "io/samples.h"

namespace wcg::io {
namespace {

struct NerscSample {
  explicit NerscSample(const WriteOptions& options = {}) {
    const std::string bytes = gauge_bytes(GaugeFormat::nersc, options);
    header = bytes.substr(0, bytes.find("END_HEADER\n") + 11);
    links = bytes.substr(header.size());
  }

  /// The whole file, with another value for `key`.
  std::string with(const std::string& key, const std::string& value) const {
    const std::size_t begin = header.find(key + " = ") + key.size() + 3;
    return std::string(header).replace(begin, header.find('\n', begin) - begin, value) + links;
  }

  std::string header;
  std::string links;
};

TEST(Nersc, ReadsTheSameHoweverTheHeaderIsTyped) {
  const NerscSample sample;
  const std::string& header = sample.header;
  for (const std::string& variant : {
           replaced(header, "\n", "\r\n"),
           replaced(header, "\n", "\r"),
           replaced(header, "\n", " \t\n"),
           replaced(header, "\n", "\n\n"),
           replaced(header, " = ", "="),
           replaced(header, " = ", "\t=   "),
           replaced(header, "CHECKSUM = ", "  CheckSum = 0X000"),
           replaced(header, "CREATOR", "NOTE = END_HEADER = x\nEMPTY =\nno key\nDATATYPE"),
           lower_case(header),
           "\xef\xbb\xbf\n" + header,
       }) {
    const GaugeFile file = read_gauge_bytes(variant + sample.links);
    EXPECT_EQ(distance(file.field, sample_field()), 0) << variant;
    EXPECT_EQ(file.checksum, ChecksumState::ok) << variant;
  }
  EXPECT_EQ(read_gauge_bytes(header + sample.links + '\n').checksum, ChecksumState::ok);
}

TEST(Nersc, ReadsLittleEndianLinksWhetherOrNotTheOrderIsStated) {
  for (const int bytes : {4, 8}) {
    NerscSample sample({bytes == 4 ? Precision::single : Precision::double_});
    for (auto real = sample.links.begin(); real != sample.links.end(); real += bytes) {
      std::reverse(real, real + bytes);
    }
    for (const char* order : {"LITTLE", ""}) {
      const std::string type = fmt::format("IEEE{}{}", 8 * bytes, order);
      const GaugeFile file = read_gauge_bytes(sample.with("FLOATING_POINT", type));
      EXPECT_LT(distance(file.field, sample_field()), 1e-7) << type;
      EXPECT_EQ(file.checksum, ChecksumState::ok);
    }
  }
}

TEST(Nersc, HoldsThePlaquetteToTheDigitsGiven) {
  const NerscSample sample;
  const double right = plaquette(sample_field()).mean();
  for (const std::string& text : {fmt::format("{:.3f}", right), fmt::format("{:.1E}", right),
                                  std::string("0.000000000"), std::string("unknown")}) {
    EXPECT_EQ(refusal(sample.with("PLAQUETTE", text)), "no error") << text;
  }
  const std::string wrong = sample.with("PLAQUETTE", fmt::format("{:.8f}", right + 1e-5));
  EXPECT_THAT(refusal(wrong), HasSubstr("plaquette"));
  EXPECT_EQ(refusal(wrong, {.ignore_checksum = true}), "no error");
}

TEST(Nersc, WarnsOfAnAbsentChecksumOrAStaleLinkTrace) {
  const NerscSample sample;
  EXPECT_THAT(test::log_of([&] { read_gauge_bytes(sample.with("CHECKSUM", "")); }),
              HasSubstr("no checksum"));
  EXPECT_THAT(test::log_of([&] { read_gauge_bytes(sample.with("LINK_TRACE", "0.900")); }),
              HasSubstr("link trace"));
}

TEST(Nersc, NamesTheKeyThatIsWrong) {
  const NerscSample sample;
  EXPECT_THAT(refusal(sample.with("DATATYPE", "4D_SU2_GAUGE_2x2")), HasSubstr("SU(2)"));
  EXPECT_THAT(refusal(sample.with("FLOATING_POINT", "VAX")), HasSubstr("FLOATING_POINT"));
  EXPECT_THAT(refusal(sample.with("CHECKSUM", "xyz")), HasSubstr("checksum 'xyz'"));
  EXPECT_THAT(refusal(sample.with("DIMENSION_3", "2")), HasSubstr("too long"));
  for (const char* extent : {"", "0", "-4", "four", "99999999999"}) {
    EXPECT_THAT(refusal(sample.with("DIMENSION_2", extent)), HasSubstr("DIMENSION_2"));
  }
  const std::string odd = replaced(sample.with("DIMENSION_3", "3"), "_2 = 2", "_2 = 4");
  EXPECT_THAT(refusal(odd), HasSubstr("even"));
}

}  // namespace
}  // namespace wcg::io
