#include <gtest/gtest.h>

#include <numeric>

#include "core/error.h"
#include "gauge/heat_bath.h"
#include "gauge/moving_links.h"
#include "gpu/backend.h"
#include "support/checks.h"
#include "support/problems.h"
#include "verify/kernel_checks.h"
#include "verify/verification.h"

namespace wcg {
namespace {

class InterleavedTextures : public testing::Test {
 protected:
  gpu::Canvas canvas_for(gl::Stage stage = gl::Stage::compute) const {
    return {device, stage, geometry, {.most_plain_sites = 0}};
  }

  std::shared_ptr<gl::Device> device = gl::Device::open();
  // One whole stratum, and part of a second.
  Geometry geometry{{4, 2, 10, 14}};
};

TEST_F(InterleavedTextures, ServeOperatorsAndAlgebraInEveryPrecision) {
  gpu::Backend backend(canvas_for());
  ASSERT_GT(backend.canvas().make_planes(Precision::single, 1).stratum_rows(), 0);
  const Quarks data = Quarks{test::random_gauge(geometry), sample_action(ActionKind::clover)};
  Verification verification(backend, 1);
  for (const Precision precision : {Precision::half, Precision::single, Precision::double_}) {
    verification.check_algebra(FieldType::vectors(4, Subset::even, precision));
    verification.check_schur(data, {precision, 12});
  }
  test::expect_all_passed(verification.checks());
}

TEST_F(InterleavedTextures, ServeGaugeUpdatesAndDynamics) {
  gpu::Backend backend(canvas_for());
  for (const Kernels& kernels : {heat_bath_kernels(), moving_link_kernels()}) {
    test::expect_all_passed(check_kernels(backend, kernels, Precision::single, 1));
  }
}

TEST_F(InterleavedTextures, AreNotMadeBesideTheFragmentStage) {
  Context context({BackendChoice::fragment, {}, CorrectionChoice::gpu});
  const auto& doubles = dynamic_cast<gpu::Backend&>(context.precise(Geometry({32, 32, 32, 64})));
  EXPECT_EQ(doubles.canvas().stage(), gl::Stage::compute);
  EXPECT_EQ(doubles.canvas().make_layers(gl::Format::r32f, 1).stratum_rows(), 0);
}

TEST_F(InterleavedTextures, CannotBeReadTogetherWithPlainOnes) {
  gpu::Backend interleaved(canvas_for());
  gpu::Backend plain({device, gl::Stage::compute, geometry});
  const auto a = interleaved.make_field({});
  const auto b = plain.make_field({});
  EXPECT_THROW(
      interleaved.apply({.result = make_like(*a).get(), .terms = {{1.0, a.get()}, {1.0, b.get()}}}),
      Error);
}

// As the message of a halo can be.
TEST_F(InterleavedTextures, CanBeReadWithATableOfTheSameSize) {
  const gpu::Canvas canvas = canvas_for();
  const gl::Texture unread = canvas.make_planes(Precision::single, 1);
  gl::Texture table(gl::Format::rgba32f, canvas.size(), 1);
  gl::Texture copy = canvas.make_planes(Precision::single, 1);
  std::vector<double> numbers(geometry.half_volume());
  std::iota(numbers.begin(), numbers.end(), 0);
  canvas.upload(table, {0, 1, 1}, [&](Index site) { return &numbers[site]; });
  gl::Pass pass;
  pass.include("gpu/copy.glsl")
      .define("PLANES", 1)
      .input("unread", unread)
      .table("original", table)
      .output("copy", copy);
  canvas.run(pass, 1);
  std::vector<double> copied(geometry.half_volume());
  canvas.download(copy, {0, 1, 1}, [&](Index site) { return &copied[site]; });
  EXPECT_EQ(copied, numbers);
}

}  // namespace
}  // namespace wcg
