#include <gmock/gmock.h>

#include <numbers>

#include "cpu/backend.h"
#include "cpu/prepare.h"
#include "gpu/backend.h"
#include "gpu/dirac.h"
#include "measure/verification.h"
#include "solvers/full_operator.h"
#include "solvers/whole_operator.h"
#include "support/problems.h"
#include "support/wrong_shader.h"

namespace wcg {
namespace {

class Kernels : public testing::TestWithParam<gl::Stage> {
 protected:
  gpu::Backend make_backend(const Geometry& geometry = test::small_lattice, int widest = 1 << 15) {
    return gpu::Backend(gpu::Canvas({device, GetParam()}, geometry, widest));
  }

  static Names failures(const Verification& verification) {
    Names failed;
    for (const Check& check : verification.checks()) {
      if (!check.passed()) failed.push_back(check.name);
    }
    return failed;
  }

  /// The checks that fail once `right` in a shader file has become `wrong`.
  Names failures_with(const std::string& file, const std::string& right, const std::string& wrong) {
    const test::WrongShader shader(*device, file, right, wrong);
    gpu::Backend backend = make_backend();
    Verification verification(backend, 1);
    const DiracData data = cpu::prepare(test::random_gauge(), wilson);
    verification.check_algebra(4, Precision::single);
    verification.check_operator(data, {Precision::single, 18});
    verification.check_symmetries(data, {Precision::single, 18});
    return failures(verification);
  }

  std::shared_ptr<gl::Device> device = gl::Device::open();
  Action wilson{.kappa = 0.13};
};

TEST_P(Kernels, TheWholeLatticeFormEqualsTheRowsOfBothParities) {
  const Geometry geometry({4, 2, 6, 4});
  gpu::Backend shaders = make_backend(geometry);
  cpu::Backend host(geometry);
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::twisted, ActionKind::hisq}) {
    const DiracData data = cpu::prepare(test::random_gauge(geometry), sample_action(kind));
    const QuarkField x = test::noise(data.action.spins(), 1, 1, geometry);
    const QuarkField expected = apply_dirac(host, data, {}, x, true);
    for (Backend* backend : std::vector<Backend*>{&shaders, &host}) {
      WholeOperator whole(*backend, data, {Precision::single, 18});
      const auto out = backend->make_field(whole.shape());
      whole.apply_adjoint(*upload_whole(*backend, x, Precision::single), {.result = out.get()});
      EXPECT_LT(relative_difference(download_whole(*backend, *out), expected), 3e-6) << name(kind);
    }
  }
}

TEST_P(Kernels, VerificationCatchesAWrongGammaMatrix) {
  EXPECT_THAT(failures_with("gpu/operators/spin_projection.glsl", "real4(-s.zw, s.xy)",
                            "real4(s.zw, -s.xy)"),
              testing::IsSupersetOf({"wilson operator (single, 18 reals)",
                                     "wilson periodic plane wave (single, 18 reals)"}));
}

TEST_P(Kernels, VerificationCatchesAWrongDotProduct) {
  EXPECT_THAT(failures_with("gpu/vector.glsl", "real_dot(ia, b)", "-real_dot(ia, b)"),
              testing::Contains("dot product (4 spins, single)"));
}

TEST_P(Kernels, FullLinksUseTheirSpareChannels) {
  EXPECT_THAT(failures_with("gpu/pack_links.glsl", "spare_channels(texel, mu)", "complex(0)"),
              testing::Contains("wilson operator (single, 18 reals)"));
}

TEST_P(Kernels, WorkOnAFoldedLatticeWithPadding) {
  const Geometry geometry({6, 14, 2, 2});
  gpu::Backend backend = make_backend(geometry, 13);
  ASSERT_EQ(backend.canvas().size(), glm::ivec2(13, 13));
  Verification verification(backend, 1);
  verification.check_algebra(4, Precision::single);
  verification.check_schur(cpu::prepare(test::random_gauge(geometry), wilson),
                           {Precision::single, 18});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Kernels, WorkOnALatticeWiderThanTheLargestTexture) {
  const Geometry geometry({2, device->info().max_texture_size + 2, 2, 2});
  gpu::Backend backend = make_backend(geometry);
  Verification verification(backend, 1);
  verification.check_operator(
      cpu::prepare(test::random_gauge(geometry), sample_action(ActionKind::staggered)),
      {Precision::single, 18});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Kernels, CompressedLinksAgreeWithFullOnesOnTheUnitField) {
  gpu::Backend backend = make_backend();
  const QuarkField x = test::noise(4);
  for (const Boundary boundary : {Boundary::antiperiodic, Boundary::periodic}) {
    wilson.boundary = boundary;
    const DiracData data = cpu::prepare(test::unit_gauge(), wilson);
    const QuarkField full = apply_dirac(backend, data, {Precision::single, 18}, x);
    for (const int reals : {12, 8}) {
      EXPECT_LT(
          relative_difference(apply_dirac(backend, data, {Precision::single, reals}, x), full),
          1e-7);
    }
  }
}

TEST_P(Kernels, EightRealsHoldLinksThatAreSingularCasesElsewhere) {
  const Complex centre = std::polar(1.0, 2 * std::numbers::pi / 3);
  const Complex i(0, 1);
  const std::vector<Link> corners{
      {-1, 0, 0, 0, -1, 0, 0, 0, 1},    {1, 0, 0, 0, -1, 0, 0, 0, -1},
      {0, 1, 0, 0, 0, 1, 1, 0, 0},      {0, 0, 1, 1, 0, 0, 0, 1, 0},
      {0, i, 0, i, 0, 0, 0, 0, 1},      {centre, 0, 0, 0, centre, 0, 0, 0, centre},
      {-1, 1e-5, 0, 1e-6, -1, 1e-4 * i}};
  auto gauge = std::make_shared<GaugeField>(test::small_lattice);
  for (std::size_t n = 0; n < gauge->links().size(); ++n) {
    gauge->links()[n] = corners[n % corners.size()];
    reunitarize(gauge->links()[n]);
  }
  gpu::Backend backend = make_backend();
  Verification verification(backend, 1);
  verification.check_operator(cpu::prepare(gauge, wilson), {Precision::single, 8});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Kernels, ThreeSourcesShareTheirLinks) {
  gpu::Backend backend = make_backend();
  cpu::Backend host(test::small_lattice);
  for (const ActionKind kind : {ActionKind::clover, ActionKind::staggered}) {
    const DiracData data = cpu::prepare(test::random_gauge(), sample_action(kind));
    const QuarkField x = test::noise(data.action.spins(), 1, 3);
    EXPECT_LT(relative_difference(apply_dirac(backend, data, {Precision::single, 12}, x),
                                  apply_dirac(host, data, {}, x)),
              1e-6);
  }
}

// The larger lattice is beyond what a kernel adds up by itself.
TEST(Sums, AreRightAndHaveTheSameBitsForEveryShapeOfWorkGroup) {
  for (const Geometry& geometry : {Geometry({6, 10, 6, 14}), Geometry({24, 24, 20, 24})}) {
    gpu::Backend backend(gpu::Canvas({gl::Device::open(), gl::Stage::compute}, geometry));
    const DiracData data =
        cpu::prepare(test::unit_gauge(geometry), sample_action(ActionKind::staggered));
    const auto dirac = backend.make_dirac(data, {Precision::single, 12}, 1);
    const auto in = backend.make_field({1, 1, Precision::single});
    const auto out = backend.make_field(in->shape());
    backend.upload(test::noise(1, 1, 1, geometry).half(Parity::even), *in);
    std::vector<double> norms;
    for (const gl::Tiling& tiling :
         {gl::Tiling{}, gl::Tiling{{4, 64}}, gl::Tiling{{8, 8}, 4, 16}}) {
      dynamic_cast<gpu::Dirac&>(*dirac).set_tiling(tiling);
      norms.push_back(backend
                          .values(dirac->apply({Stencil::Form::solve, Parity::odd, in.get()},
                                               {.result = out.get(), .norm2 = true}))
                          .norm2);
    }
    QuarkField result(geometry, 1);
    backend.download(*out, result.half(Parity::odd));
    EXPECT_NEAR(std::sqrt(norms[0]) / result.norm(), 1, 1e-6);
    EXPECT_THAT(norms, testing::Each(norms[0]));
  }
}

INSTANTIATE_TEST_SUITE_P(Stages, Kernels, testing::Values(gl::Stage::fragment, gl::Stage::compute),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
