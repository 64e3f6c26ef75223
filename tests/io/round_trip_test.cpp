#include <rapidcheck.h>

#include "io/quark_file.h"
#include "io/samples.h"
#include "lattice/site_random.h"

namespace wcg::io {
namespace {

/// Runs a RapidCheck property with a fixed seed, unless RC_PARAMS asks for another.
void expect_always(const std::function<void()>& property) {
  setenv("RC_PARAMS", "seed=2024 max_success=25", 0);
  EXPECT_TRUE(rc::check([&] { property(); }));
}

Geometry any_geometry() {
  Extents extents{};
  for (int& extent : extents) extent = *rc::gen::element(2, 4, 6, 10);
  return Geometry(extents);
}

void expect_round_trips(GaugeFormat format, const WriteOptions& options, double tolerance) {
  SCOPED_TRACE(name(format));
  const test::ScratchFolder folder;
  const std::string path = folder.file("configuration é 1");
  expect_always([&] {
    const GaugeField field = GaugeField::random(any_geometry(), *rc::gen::arbitrary<unsigned>());
    const Precision precision = write_gauge(path, field, format, options);
    test::log_of([&] {
      const GaugeFile file = read_gauge(path);
      RC_ASSERT(name(file.format) == name(format));
      RC_ASSERT(name(file.precision) == name(precision));
      RC_ASSERT(distance(file.field, field) <= tolerance);
      RC_ASSERT(read_gauge_extents(path) == field.geometry().extents());
    });
  });
}

TEST(RoundTrip, DoublePrecisionIsExact) {
  for (const GaugeFormat format : all_formats) {
    if (format != GaugeFormat::milc) expect_round_trips(format, {}, 0);
  }
}

TEST(RoundTrip, SinglePrecisionOnlyRounds) {
  for (const GaugeFormat format :
       {GaugeFormat::nersc, GaugeFormat::ildg, GaugeFormat::scidac, GaugeFormat::milc}) {
    expect_round_trips(format, {Precision::single}, 0x1p-24);
  }
}

TEST(RoundTrip, TwoRowsRebuildTheThird) {
  expect_round_trips(GaugeFormat::nersc, {.rows = 2}, 1e-15);
  expect_round_trips(GaugeFormat::nersc, {Precision::single, 2}, 0x1p-22);
}

TEST(RoundTrip, SpansSeveralBuffers) {
  const GaugeField field = GaugeField::random(Geometry({12, 10, 8, 16}), 5);
  for (const GaugeFormat format : all_formats) {
    const GaugeFile file = read_gauge_bytes(gauge_bytes(format, {}, field));
    EXPECT_LE(distance(file.field, field), format == GaugeFormat::milc ? 0x1p-24 : 0);
  }
}

TEST(RoundTrip, QuarkVectorsAreExact) {
  const test::ScratchFolder folder;
  expect_always([&] {
    const std::string path = folder.file(*rc::gen::element<std::string>("x.lime", "x.npy"));
    QuarkField field(any_geometry(), *rc::gen::element(1, 4), *rc::gen::element(1, 2, 3, 12));
    SiteRandom random(*rc::gen::arbitrary<unsigned>(), RandomUse::noise, 0);
    for (const Parity parity : both_parities) {
      for (Complex& value : field.half(parity).values()) value = random.gaussian();
    }
    write_quarks(path, field, {});
    const QuarkField read = read_quarks(path, field.geometry(), field.spins());
    for (const Parity parity : both_parities) {
      RC_ASSERT(std::ranges::equal(read.half(parity).values(), field.half(parity).values()));
    }
  });
}

}  // namespace
}  // namespace wcg::io
