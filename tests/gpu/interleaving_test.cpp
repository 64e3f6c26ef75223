#include <gtest/gtest.h>

#include "core/error.h"
#include "cpu/prepare.h"
#include "gpu/backend.h"
#include "measure/verification.h"
#include "support/checks.h"
#include "support/problems.h"
#include "update/hmc/hmc_checks.h"
#include "update/update_checks.h"

namespace wcg {
namespace {

class InterleavedTextures : public testing::Test {
 protected:
  gpu::Executor executor{gl::Device::open(), gl::Stage::compute, 0};
  // One whole stratum, and part of a second.
  Geometry geometry{{4, 2, 10, 14}};
};

TEST_F(InterleavedTextures, ServeOperatorsAndAlgebraInEveryPrecision) {
  gpu::Backend backend({executor, geometry});
  ASSERT_GT(backend.canvas().make_planes(Precision::single, 1).stratum_rows(), 0);
  const DiracData data =
      cpu::prepare(test::random_gauge(geometry), sample_action(ActionKind::clover));
  Verification verification(backend, 1);
  for (const Precision precision : {Precision::half, Precision::single, Precision::double_}) {
    verification.check_algebra(4, precision);
    verification.check_schur(data, {precision, 12});
  }
  test::expect_all_passed(verification.checks());
}

TEST_F(InterleavedTextures, ServeGaugeUpdatesAndDynamics) {
  test::expect_all_passed(update::check_gauge_updates(executor, geometry, 1));
  test::expect_all_passed(update::check_dynamics(executor, true, geometry, 1));
}

TEST_F(InterleavedTextures, AreNotMadeBesideTheFragmentStage) {
  executor.stage = gl::Stage::fragment;
  gpu::Backend fragment({executor, geometry});
  gpu::Backend doubles({executor.for_doubles(), geometry});
  const QuarkField x = test::noise(4, 1, 1, geometry);
  const auto narrow = fragment.make_field({.precision = Precision::single});
  const auto wide = doubles.make_field({});
  fragment.upload(x.half(Parity::even), *narrow);
  doubles.upload(x.half(Parity::even), *wide);
  const Sums difference = doubles.apply(
      {.result = wide.get(), .terms = {{1.0, wide.get()}, {-1.0, narrow.get()}}, .norm2 = true});
  EXPECT_LT(std::sqrt(doubles.values(difference).norm2), 1e-7 * x.norm());
}

TEST_F(InterleavedTextures, CannotBeReadTogetherWithPlainOnes) {
  gpu::Backend interleaved({executor, geometry});
  gpu::Backend plain({{executor.device, gl::Stage::compute}, geometry});
  const auto a = interleaved.make_field({});
  const auto b = plain.make_field({});
  EXPECT_THROW(interleaved.apply({.result = a.get(), .terms = {{1.0, a.get()}, {1.0, b.get()}}}),
               Error);
}

// As the message of a halo can be.
TEST_F(InterleavedTextures, CanBeReadWithATableOfTheSameSize) {
  const gpu::Canvas canvas(executor, geometry);
  const gl::Texture unread = canvas.make_planes(Precision::single, 1);
  gl::Texture table(gl::Format::rgba32f, canvas.size(), 1);
  gl::Texture copy = canvas.make_planes(Precision::single, 1);
  canvas.upload(table, 0, 1,
                [](Index site, double* reals) { reals[0] = static_cast<double>(site); });
  gl::Pass pass;
  pass.include("gpu/copy.glsl")
      .define("PLANES", 1)
      .input("unread", unread)
      .table("original", table)
      .output("copy", copy);
  canvas.run(pass, 1);
  std::vector<double> copied(geometry.half_volume());
  canvas.download(copy, 0, 1, [&](Index site, const double* reals) { copied[site] = reals[0]; });
  for (Index site = 0; site < std::ssize(copied); ++site) ASSERT_EQ(copied[site], site);
}

}  // namespace
}  // namespace wcg
