#include <gmock/gmock.h>

#include <numbers>

#include "cpu/backend.h"
#include "fermion/whole_operator.h"
#include "gpu/backend.h"
#include "gpu/updater.h"
#include "support/problems.h"
#include "support/wrong_shader.h"
#include "verify/verification.h"

namespace wcg {
namespace {

class Shaders : public testing::TestWithParam<gl::Stage> {
 protected:
  gpu::Backend make_backend(const Geometry& geometry = test::small_lattice, int widest = 1 << 15) {
    return gpu::Backend(gpu::Canvas(device, GetParam(), geometry, {widest}));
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
    const Quarks data = Quarks{test::random_gauge(), wilson};
    verification.check_algebra(FieldType::vectors(4, Subset::even, Precision::single));
    verification.check_operator(data, {Precision::single, 18});
    verification.check_symmetries(data, {Precision::single, 18});
    return failures(verification);
  }

  std::shared_ptr<gl::Device> device = gl::Device::open();
  Action wilson{.kappa = 0.13};
};

TEST_P(Shaders, TheWholeLatticeFormEqualsTheRowsOfBothParities) {
  const Geometry geometry({4, 2, 6, 4});
  gpu::Backend shaders = make_backend(geometry);
  cpu::Backend host(geometry);
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::twisted, ActionKind::hisq}) {
    const Quarks data = Quarks{test::random_gauge(geometry), sample_action(kind)};
    const QuarkField x = test::noise(data.action.spins(), 1, 1, geometry);
    const QuarkField expected = data.on(host, {}).times(x, true);
    for (Backend* backend : std::vector<Backend*>{&shaders, &host}) {
      WholeOperator whole(
          data.on(*backend, {backend == &host ? Precision::double_ : Precision::single}));
      const auto in = whole.make_vector();
      copy(x, *in);
      const auto out = backend->make_field(whole.type());
      whole.apply_adjoint(*in, {.result = out.get()});
      EXPECT_LT(relative_difference(QuarkField::of(*out), expected), 3e-6) << name(kind);
    }
  }
}

TEST_P(Shaders, VerificationCatchesAWrongGammaMatrix) {
  EXPECT_THAT(failures_with("gpu/operators/spin_projection.glsl", "real4(-s.zw, s.xy)",
                            "real4(s.zw, -s.xy)"),
              testing::IsSupersetOf({"wilson operator (single, 18 reals)",
                                     "wilson periodic plane wave (single, 18 reals)"}));
}

TEST_P(Shaders, VerificationCatchesAWrongDotProduct) {
  EXPECT_THAT(failures_with("gpu/vector.glsl", "real_dot(ia, b)", "-real_dot(ia, b)"),
              testing::Contains("dot product (4 spins, single)"));
}

TEST_P(Shaders, FullLinksUseTheirSpareChannels) {
  EXPECT_THAT(failures_with("gpu/pack_links.glsl", "spare_channels(texel, mu)", "complex(0)"),
              testing::Contains("wilson operator (single, 18 reals)"));
}

TEST_P(Shaders, WorkOnAWrappedLatticeWithPadding) {
  const Geometry geometry({6, 14, 2, 2});
  gpu::Backend backend = make_backend(geometry, 13);
  ASSERT_EQ(backend.canvas().size(), glm::ivec2(13, 13));
  Verification verification(backend, 1);
  verification.check_algebra(FieldType::vectors(4, Subset::even, Precision::single));
  verification.check_schur(Quarks{test::random_gauge(geometry), wilson}, {Precision::single, 18});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Shaders, WorkOnALatticeWiderThanTheLargestTexture) {
  const Geometry geometry({2, device->info().max_texture_size + 2, 2, 2});
  gpu::Backend backend = make_backend(geometry);
  Verification verification(backend, 1);
  verification.check_operator(
      Quarks{test::random_gauge(geometry), sample_action(ActionKind::staggered)},
      {Precision::single, 18});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Shaders, CompressedLinksAgreeWithFullOnesOnTheUnitField) {
  gpu::Backend backend = make_backend();
  const QuarkField x = test::noise(4);
  for (const Boundary boundary : {Boundary::antiperiodic, Boundary::periodic}) {
    wilson.boundary = boundary;
    const Quarks data = Quarks{test::unit_gauge(), wilson};
    const QuarkField full = data.on(backend, {Precision::single, 18}).times(x);
    for (const int reals : {12, 8}) {
      EXPECT_LT(relative_difference(data.on(backend, {Precision::single, reals}).times(x), full),
                1e-7);
    }
  }
}

TEST_P(Shaders, EightRealsHoldLinksThatAreSingularCasesElsewhere) {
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
  verification.check_operator(Quarks{gauge, wilson}, {Precision::single, 8});
  EXPECT_THAT(failures(verification), testing::IsEmpty());
}

TEST_P(Shaders, ThreeSourcesShareTheirLinks) {
  gpu::Backend backend = make_backend();
  cpu::Backend host(test::small_lattice);
  for (const ActionKind kind : {ActionKind::clover, ActionKind::staggered}) {
    const Quarks data = Quarks{test::random_gauge(), sample_action(kind)};
    const QuarkField x = test::noise(data.action.spins(), 1, 3);
    EXPECT_LT(relative_difference(data.on(backend, {Precision::single, 12}).times(x),
                                  data.on(host, {}).times(x)),
              1e-6);
  }
}

// Those of a coarse lattice or of domain walls have more planes than a fragment shader can write.
TEST_P(Shaders, DoAlgebraOnLargeVectors) {
  gpu::Backend backend = make_backend();
  Verification sliced(backend, 1);
  sliced.check_algebra({.slices = 3, .storage = {Precision::single}});
  EXPECT_THAT(failures(sliced), testing::IsEmpty());

  const auto wide_backend = backend.for_wide_fields(backend.geometry(), 10);
  Verification wide(*wide_backend, 1);
  wide.check_algebra({.colours = 10, .storage = {Precision::single}});
  EXPECT_THAT(failures(wide), testing::IsEmpty());
}

TEST_P(Shaders, KeepASumForAsLongAsItIsHeld) {
  gpu::Backend backend = make_backend();
  const auto v = backend.make_field(FieldType::vectors(1, Subset::even, Precision::single));
  copy(test::noise(1), *v);
  const auto scale = [&](const Coefficient& factor) {
    return backend.apply({.result = v.get(), .terms = {{factor, v.get()}}, .norm2 = true});
  };
  const Sums first = scale(1.0);
  const Sums doubled = scale(2.0);
  for (int i = 0; i < 3 * gpu::Reducer::ring_size; ++i) scale(1.0);
  EXPECT_NEAR(scale(first.norm2() / doubled.norm2()).values().norm2 / first.values().norm2, 0.25,
              1e-6);
}

TEST_P(Shaders, CopyLinksBetweenAllTheirStorages) {
  gpu::Backend backend = make_backend();
  const auto gauge = test::random_gauge();
  std::unique_ptr<Field> last;
  for (const Storage& storage : {Storage{Precision::single, 18},
                                 {Precision::single, 12},
                                 {Precision::single, 8},
                                 {.precision = Precision::half, .packed = true, .range = 2}}) {
    auto next = backend.make_field(FieldType::links(storage));
    const Index version = next->version();
    copy(last ? *last : static_cast<const Field&>(*gauge), *next);
    EXPECT_GT(next->version(), version);
    const GaugeField back = GaugeField::of(*next);
    const double tolerance = storage.precision == Precision::half ? 1e-4 : 2e-6;
    EXPECT_TRUE(std::ranges::equal(back.values(), gauge->values(), [&](Complex a, Complex b) {
      return std::abs(a - b) < tolerance;
    })) << storage.link_reals;
    last = std::move(next);
  }
}

// The larger lattice is beyond what a kernel adds up by itself.
TEST(Sums, AreRightAndHaveTheSameBitsForEveryShapeOfWorkGroup) {
  for (const Geometry& geometry : {Geometry({6, 10, 6, 14}), Geometry({24, 24, 20, 24})}) {
    gpu::Backend backend({gl::Device::open(), gl::Stage::compute, geometry});
    const QuarkField noise = test::noise(1, 1, 1, geometry);
    const auto field = backend.make_field(FieldType::vectors(1, Subset::odd, Precision::single));
    copy(noise, *field);

    std::vector<double> norms;
    for (const gl::Tiling& tiling :
         {gl::Tiling{}, gl::Tiling{{4, 64}}, gl::Tiling{{8, 8}, 4, 16}}) {
      const Update update{.result = field.get(), .terms = {{1.0, field.get()}}, .norm2 = true};
      norms.push_back(
          gpu::Updater(backend.canvas()).run(update, {.tiling = tiling}).values().norm2);
    }
    const QuarkField result = QuarkField::of(*field);
    EXPECT_NEAR(std::sqrt(norms[0]) / result.norm(), 1, 1e-6);
    EXPECT_THAT(norms, testing::Each(norms[0]));
  }
}

INSTANTIATE_TEST_SUITE_P(Stages, Shaders, testing::Values(gl::Stage::fragment, gl::Stage::compute),
                         [](const auto& test) { return name(test.param); });

}  // namespace
}  // namespace wcg
