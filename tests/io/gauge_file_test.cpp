#include <sys/stat.h>

#include <filesystem>

#include "core/atomic_file.h"
#include "io/encoding.h"
#include "io/samples.h"

namespace wcg::io {
namespace {

TEST(GaugeFile, RefusesWhatIsNoGaugeFile) {
  const test::ScratchFolder folder;
  const auto error = [](const std::string& path) {
    return test::input_error_of([&] { read_gauge(path); });
  };
  ASSERT_EQ(mkfifo(folder.file("fifo").c_str(), 0600), 0);
  EXPECT_THAT(error(folder.file("fifo")), HasSubstr("pipe"));
  EXPECT_THAT(error(folder.path()), AllOf(HasSubstr("folder"), HasSubstr(folder.path())));
  EXPECT_THAT(error(folder.file("absent")), HasSubstr("No such file"));
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal("some text that is long enough"), HasSubstr("format is unknown"));
  EXPECT_THAT(refusal(std::string(1000, '\0')), HasSubstr("format is unknown"));
  EXPECT_THAT(refusal("\x1f\x8b\x08"), HasSubstr("compressed"));
}

TEST(GaugeFile, RefusesATruncatedFile) {
  for (const GaugeFormat format : all_formats) {
    const std::string bytes = gauge_bytes(format);
    for (const std::size_t size : {20UL, 150UL, bytes.size() / 2, bytes.size() - 9}) {
      EXPECT_THAT(refusal(bytes.substr(0, size)), HasSubstr("truncated")) << name(format) << size;
    }
  }
}

TEST(GaugeFile, NoticesAFlippedBit) {
  for (const GaugeFormat format : all_formats) {
    std::string bytes = gauge_bytes(format);
    const bool has_checksum = read_gauge_bytes(bytes).checksum == ChecksumState::ok;
    // In the formats without a checksum this changes a number by about 1e-6.
    bytes[bytes.size() / 16 * 8 + 4] ^= 2;
    EXPECT_THAT(refusal(bytes), AllOf(HasSubstr(has_checksum ? "stored checksum" : "plaquette"),
                                      HasSubstr("`ignore_checksum`")));
  }
}

TEST(GaugeFile, KeepsTheRightLinkOrderWhenAWrongPlaquetteIsIgnored) {
  for (const GaugeFormat format : {GaugeFormat::openqcd, GaugeFormat::ddalphaamg}) {
    std::string bytes = gauge_bytes(format);
    store(3 * plaquette(sample_field()).mean() + 1e-7, &bytes[16], std::endian::little);
    const GaugeFile file = read_gauge_bytes(bytes, {.ignore_checksum = true});
    EXPECT_EQ(file.checksum, ChecksumState::ignored);
    EXPECT_EQ(distance(file.field, sample_field()), 0);
  }
}

TEST(GaugeFile, RefusesBadLinksUnderAValidChecksum) {
  GaugeField field = sample_field();
  Complex& element = field.link(field.geometry().site({3, 1, 4, 0}).index, 2)[4];
  for (const GaugeFormat format : all_formats) {
    for (const bool ignore : {false, true}) {
      element = NAN;
      EXPECT_THAT(refusal(gauge_bytes(format, {}, field), {.ignore_checksum = ignore}),
                  HasSubstr("NaN"));
      element = 1.01;
      EXPECT_THAT(refusal(gauge_bytes(format, {}, field), {.ignore_checksum = ignore}),
                  AllOf(HasSubstr("far from unitary"), HasSubstr("z link at site 3,1,4,0")));
    }
  }
}

TEST(GaugeFile, ComparesItsSizeWithTheLatticeOption) {
  const Extents right = sample_field().geometry().extents();
  const Extents mirrored{right[2], right[1], right[0], right[3]};
  for (const GaugeFormat format : all_formats) {
    const std::string bytes = gauge_bytes(format);
    EXPECT_THAT(refusal(bytes, {mirrored}), AllOf(HasSubstr("4x2x6x2"), HasSubstr("6x2x4x2")));
    EXPECT_EQ(refusal(bytes, {right}), "no error");
    EXPECT_EQ(refusal(bytes, {.lattice = mirrored, .tile = true}), "no error");
  }
}

TEST(GaugeFile, RefusesAnAbsurdSizeBeforeAllocating) {
  std::string milc = gauge_bytes(GaugeFormat::milc);
  std::string openqcd = gauge_bytes(GaugeFormat::openqcd);
  for (int mu = 0; mu < dimensions; ++mu) {
    store(1 << 30, &milc[4 + 4 * mu], std::endian::little);
    store(1 << 13, &openqcd[4 * mu], std::endian::little);
  }
  const std::string nersc =
      replaced(gauge_bytes(GaugeFormat::nersc), "DIMENSION_1 = 4", "DIMENSION_1 = 2000000000");
  for (const std::string& bytes : {milc, openqcd, nersc}) {
    EXPECT_THAT(refusal(bytes), HasSubstr("header is wrong"));
  }
}

TEST(GaugeFile, TakesSizesBeyond32Bits) {
  const test::ScratchFolder folder;
  std::string header = gauge_bytes(GaugeFormat::milc).substr(0, 96);
  for (int mu = 0; mu < dimensions; ++mu) store(64, &header[4 + 4 * mu], std::endian::little);
  write_text_file(folder.file("sparse"), header);
  std::filesystem::resize_file(folder.file("sparse"), 96 + (Index{288} << 24));
  EXPECT_EQ(read_gauge_extents(folder.file("sparse")), (Extents{64, 64, 64, 64}));
}

TEST(GaugeFile, KeepsAnOpenBoundaryInEveryFormat) {
  GaugeField field = sample_field();
  const Geometry& geometry = field.geometry();
  for (Index i = 1; i <= geometry.slice_volume(); ++i) {
    field.link(geometry.volume() - i, time_direction) = {};
  }
  for (const GaugeFormat format : all_formats) {
    const std::string log = test::log_of([bytes = gauge_bytes(format, {}, field)] {
      EXPECT_EQ(read_gauge_bytes(bytes).boundary, GaugeBoundary::open);
    });
    EXPECT_THAT(log, HasSubstr("open boundaries"));
  }
  const std::string open = gauge_bytes(GaugeFormat::ildg, {}, field);
  EXPECT_EQ(refusal(open, {.lattice = Extents{8, 2, 6, 2}, .tile = true}), "no error");
  EXPECT_THAT(refusal(open, {.lattice = Extents{4, 2, 6, 4}, .tile = true}), HasSubstr("in time"));
  EXPECT_THROW(gauge_bytes(GaugeFormat::nersc, {.rows = 2}, field), InputError);
  field.link(0, time_direction) = {};
  EXPECT_THAT(refusal(gauge_bytes(GaugeFormat::ildg, {}, field)), HasSubstr("far from unitary"));
}

TEST(GaugeFile, AllowsASchroedingerBoundaryButNotAStrayLinkOnIt) {
  GaugeField field = sample_field();
  for (Index site = 0; site < field.geometry().slice_volume(); ++site) {
    for (int mu = 0; mu < 3; ++mu) field.link(site, mu) = {0.9, 0, 0, 0, 0.9, 0, 0, 0, 0.9};
  }
  EXPECT_EQ(read_gauge_bytes(gauge_bytes(GaugeFormat::milc, {}, field)).boundary,
            GaugeBoundary::schroedinger);
  field.link(1, 0)[0] = 0.8;
  EXPECT_THAT(refusal(gauge_bytes(GaugeFormat::milc, {}, field)), HasSubstr("far from unitary"));
}

TEST(GaugeFile, RefusesToWriteWhatAFormatCannotHold) {
  GaugeField field = sample_field();
  field.link(5, 1) = {1, 0, 0, 0, 1, 0, 0, 0, -1};
  EXPECT_THROW(gauge_bytes(GaugeFormat::nersc, {.rows = 2}, field), InputError);
  EXPECT_THROW(gauge_bytes(GaugeFormat::ildg, {.rows = 2}), InputError);
  EXPECT_THROW(gauge_bytes(GaugeFormat::ildg, {Precision::half}), InputError);
  EXPECT_THROW(gauge_bytes(GaugeFormat::milc, {Precision::double_}), InputError);
  EXPECT_THROW(gauge_bytes(GaugeFormat::openqcd, {Precision::single}), InputError);
}

TEST(GaugeFile, ReadsAMilcCheckpointThroughItsSiteList) {
  const Index volume = sample_field().geometry().volume();
  GaugeField rotated = sample_field();
  const std::span<Link> links = rotated.links();
  std::rotate(links.begin(), links.begin() + dimensions, links.end());
  std::string list;
  for (Index rank = 0; rank < volume; ++rank) {
    list += to_bytes(static_cast<std::int32_t>((rank + 1) % volume), std::endian::little);
  }
  std::string bytes = gauge_bytes(GaugeFormat::milc, {}, rotated).insert(88, list);
  bytes[84] = 1;
  EXPECT_LT(distance(read_gauge_bytes(bytes).field, sample_field()), 1e-7);
  bytes[88] = 2;
  EXPECT_THAT(refusal(bytes), HasSubstr("list of sites"));
}

TEST(GaugeFormat, ComesFromTheExtensionUnlessGiven) {
  EXPECT_EQ(choose_format("a.b/c.MILC", {}), GaugeFormat::milc);
  EXPECT_EQ(choose_format("c.lime", {}), GaugeFormat::ildg);
  EXPECT_EQ(choose_format("c.lime", GaugeFormat::scidac), GaugeFormat::scidac);
  EXPECT_THAT(test::input_error_of([] { choose_format("a.milc/c", {}); }), HasSubstr("`format"));
}

}  // namespace
}  // namespace wcg::io
