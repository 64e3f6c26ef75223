#include "support/npy.h"

#include "core/atomic_file.h"
#include "io/quark_file.h"
#include "io/samples.h"

namespace wcg::io {
namespace {

class NpyFile : public testing::TestWithParam<bool> {
 protected:
  template <typename Number>
  static std::string counting(const std::string& dtype, const std::vector<int>& shape,
                              int first = 0) {
    return test::npy_bytes<Number>(dtype, shape, GetParam(), [=](int i) {
      return static_cast<Number>(first) + static_cast<Number>(i);
    });
  }

  QuarkField read(const std::string& bytes, int spins = 4) const {
    write_text_file(folder.file("in"), bytes);
    return read_quarks(folder.file("in"), geometry, spins);
  }

  const test::ScratchFolder folder;
  const Geometry geometry = sample_field().geometry();
  const Site site = geometry.site(Coordinates{3, 1, 4, 1});
  const int at = static_cast<int>(site.index);
};

TEST_P(NpyFile, HoldsVectorsOfAnyKindOfNumber) {
  const std::vector shape{2, 2, 6, 2, 4, 4, 3};
  for (const std::string& bytes :
       {counting<Complex>("<c16", shape, -2000), counting<double>("<f8", shape, -2000),
        counting<float>("<f4", shape, -2000), counting<std::int64_t>("<i8", shape, -2000),
        counting<std::int16_t>("<i2", shape, -2000)}) {
    const QuarkField field = read(bytes);
    EXPECT_EQ(field.at(site, 2, 1, 0), Complex(-2000 + 12 * at + 7));
    EXPECT_EQ(field.at(site, 2, 1, 1), Complex(-2000 + 12 * (96 + at) + 7));
  }
  EXPECT_EQ(read(counting<std::uint8_t>("|u1", {2, 6, 2, 4, 3}), 1).at(geometry.site(70), 0, 1),
            211.0);
}

TEST_P(NpyFile, HoldsAPropagatorWithTheSinkFirst) {
  const std::string bytes = counting<Complex>("<c16", {2, 6, 2, 4, 4, 4, 3, 3});
  const QuarkField wilson = read(bytes);
  EXPECT_EQ(wilson.at(site, 3, 1, 3 * 1 + 2), Complex(144 * at + 9 * (4 * 3 + 1) + 3 * 1 + 2));
  EXPECT_EQ(read(counting<double>("<f8", {2, 6, 2, 4, 3, 3}), 1).at(site, 0, 1, 2),
            Complex(9 * at + 5));

  write_quarks(folder.file("out.npy"), wilson, {}, NpyLayout::matrices);
  EXPECT_EQ(test::read_file(folder.file("out.npy")) == bytes, !GetParam());
}

TEST_P(NpyFile, HoldsAGaugeField) {
  const auto element = [](int i) { return sample_field().links()[i / 9][i % 9]; };
  const std::string bytes =
      test::npy_bytes<Complex>("<c16", {2, 6, 2, 4, 4, 3, 3}, GetParam(), element);
  EXPECT_EQ(distance(read_gauge_bytes(bytes).field, sample_field()), 0);
  EXPECT_EQ(gauge_bytes(GaugeFormat::npy) == bytes, !GetParam());
  EXPECT_THAT(test::input_error_of([&] { read(bytes); }), HasSubstr("gauge field"));

  const std::string unit = test::npy_bytes<float>(
      "<f4", {2, 6, 2, 4, 4, 3, 3}, GetParam(), [](int i) { return i % 9 % 4 == 0 ? 1.0F : 0.0F; });
  EXPECT_EQ(distance(read_gauge_bytes(unit).field, GaugeField::unit(geometry)), 0);
  EXPECT_THAT(refusal(counting<float>("<f4", {4, 2, 2, 2, 2, 3, 3})), HasSubstr("moveaxis"));
  EXPECT_THAT(refusal(bytes.substr(0, 9000)), HasSubstr("truncated"));
}

INSTANTIATE_TEST_SUITE_P(InCAndFortranOrder, NpyFile, testing::Bool());

}  // namespace
}  // namespace wcg::io
