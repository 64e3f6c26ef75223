#include <cmath>

#include "api/library.h"
#include "support/captured.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace wilsoncg {
namespace {

Action action_of(const nlohmann::json& correlator) {
  const nlohmann::json& p = correlator["parameters"];
  const std::string name = correlator["action"];
  if (name == "wilson") return Action::wilson(p["kappa"]);
  if (name == "clover") return Action::clover(p["kappa"], p["csw"]);
  if (name == "twisted") return Action::twisted(p["kappa"], p["mu"]);
  return name == "hisq" ? Action::hisq(p["mass"]) : Action::staggered(p["mass"]);
}

void expect_close(const std::vector<double>& found, const std::vector<double>& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t t = 0; t < found.size(); ++t) EXPECT_NEAR(found[t] / expected[t], 1, 1e-9) << t;
}

TEST(LibraryPropagator, GivesTheReferenceCorrelatorsOfEveryAction) {
  const nlohmann::json& entry = wcg::test::sample_values();
  const GaugeField gauge =
      GaugeField::load(wcg::test::source_path(entry["file"].get<std::string>()));
  ASSERT_EQ(entry["correlators"].size(), 5);
  for (const nlohmann::json& correlator : entry["correlators"]) {
    SCOPED_TRACE(correlator["parameters"].dump());
    Solver solver(gauge, action_of(correlator), on(Backend::cpu));
    const Propagator propagator = solver.propagator();
    expect_close(propagator.pion(), correlator["pion"]);
    expect_close(propagator.rho(), correlator["rho"]);
  }
}

TEST(LibrarySolver, TurnsToAnotherMassButNoOtherAction) {
  const GaugeField gauge = GaugeField::random({2, 2, 2, 4});
  Solver solver(gauge, Action::clover(0.1, 1), on(Backend::cpu));
  solver.propagator();
  solver.set_action(Action::clover(0.12, 1));
  EXPECT_THROW(solver.set_action(Action::clover(0.12, 2)), Error);
  expect_close(solver.propagator().pion(),
               Solver(gauge, Action::clover(0.12, 1), on(Backend::cpu)).propagator().pion());
}

TEST(LibrarySolver, SaysWhichMethodRan) {
  const Extents lattice{4, 4, 4, 4};
  const auto method_after = [&](const Options& options) {
    Solver solver(GaugeField::random(lattice), Action::wilson(0.1), options);
    return solver.solve(Quark::point(lattice, 4)).result.method();
  };
  EXPECT_EQ(method_after(on(Backend::cpu).with_expected_calls(5)), Method::cg);
  EXPECT_EQ(method_after(on(Backend::cpu).with_method(Method::multigrid)), Method::multigrid);
}

TEST(LibrarySolver, UploadsLinksOnceForAllMassesSolvesAndPropagators) {
  const Extents lattice{4, 4, 4, 8};
  set_log_level(LogLevel::debug);
  testing::internal::CaptureStderr();
  Solver solver(GaugeField::random(lattice), Action::staggered(1), on(Backend::fragment));
  for (const double mass : {1.0, 2.0}) {
    solver.set_action(Action::staggered(mass));
    EXPECT_TRUE(solver.solve(Quark::point(lattice, 1)).result.converged());
    EXPECT_TRUE(solver.propagator().result().converged());
  }
  set_log_level(LogLevel::warning);
  EXPECT_EQ(wcg::test::occurrences(testing::internal::GetCapturedStderr(), "uploading links"), 1);
}

TEST(LibraryPropagator, OfAnOverlapQuarkDoesNotDependOnTheExactModes) {
  const GaugeField gauge = GaugeField::random({2, 2, 2, 4});
  const auto pion = [&](int modes) {
    return Solver(gauge, Action::overlap(0.2), on(Backend::cpu).with_deflation(modes))
        .propagator()
        .pion();
  };
  expect_close(pion(6), pion(0));
  EXPECT_THROW(Action::overlap(0.2, 2), Error);
  EXPECT_THROW((void)Options().with_deflation(-1), Error);
}

TEST(LibraryPropagator, CountsTimeFromItsSource) {
  const GaugeField repeating = GaugeField::random({2, 2, 2, 2}).tiled(test_lattice);
  Solver solver(repeating, Action::staggered(0.3), on(Backend::cpu));
  expect_close(solver.propagator({2, 0, 2, 6}).pion(), solver.propagator().pion());
}

TEST(LibraryPropagator, HoldsTheSolutionOfEachPointSource) {
  Solver solver(GaugeField::random(test_lattice), Action::wilson(0.12), on(Backend::cpu));
  const Site source{1, 0, 2, 3};
  const Quark column = solver.propagator(source).column(2, 1);
  const Quark x = solver.solve(Quark::point(test_lattice, 4, source, 2, 1)).x;
  EXPECT_LT(std::abs(column.at({1, 1, 2, 3}, 1, 0) - x.at({1, 1, 2, 3}, 1, 0)), 1e-11);
  EXPECT_GT(std::abs(x.at({1, 1, 2, 3}, 1, 0)), 1e-3);
}

// On the unit field a constant is an eigenvector of M, with the eigenvalue 1 - 8 kappa.
TEST(LibrarySolver, DividesAConstantByItsEigenvalueOnEachBackEnd) {
  const Action action = Action::wilson(0.1).with_boundary(Boundary::periodic);
  const Quark b =
      Quark::from_components(test_lattice, 4, std::vector<Complex>(12 * test_volume, {1, 2}));
  for (const Backend backend : {Backend::fragment, Backend::compute, Backend::cpu}) {
    Solver solver(GaugeField::unit(test_lattice), action, on(backend));
    const auto [x, result] = solver.solve(b);
    EXPECT_EQ(solver.backend(), backend);
    EXPECT_THAT(solver.renderer(), testing::Not(testing::IsEmpty()));
    EXPECT_TRUE(result.converged());
    EXPECT_EQ(result.failure(), "");
    EXPECT_LE(result.true_residual(), 1e-12);
    EXPECT_LT(std::abs(x.at({3, 2, 1, 7}, 3, 1) - Complex(5, 10)), 1e-10);
  }
}

TEST(LibrarySolver, RepeatsItselfAfterOtherWork) {
  Solver solver(GaugeField::random(test_lattice), Action::staggered(0.5), on(Backend::fragment));
  const Quark b = Quark::point(test_lattice, 1);
  const Solution first = solver.solve(b);
  EXPECT_TRUE(solver.propagator({1, 0, 0, 0}).result().converged());
  Solver moved = std::move(solver);
  const Solution again = moved.solve(b);
  EXPECT_EQ(again.x.components(), first.x.components());
  EXPECT_EQ(again.result.iterations(), first.result.iterations());
  EXPECT_GT(again.result.corrections(), 0);
}

TEST(LibrarySolver, FollowsItsMethodAndPrecision) {
  const auto solve = [](const Options& options) {
    Solver solver(GaugeField::random(test_lattice), Action::wilson(0.1), options);
    return solver.solve(Quark::point(test_lattice, 4)).result;
  };
  const Options cpu = on(Backend::cpu);
  EXPECT_LT(solve(cpu.with_method(Method::bicgstab)).iterations(), solve(cpu).iterations());
  EXPECT_THAT([&] { solve(on(Backend::fragment).with_precision(Precision::double_)); },
              is_refused("no double precision"));
}

TEST(LibrarySolver, ReportsAFailureToConvergeAndPrintsNothing) {
  Solver solver(GaugeField::random(test_lattice), Action::wilson(0.12),
                on(Backend::cpu).with_max_iterations(2));
  testing::internal::CaptureStdout();
  const Result result = solver.solve(Quark::point(test_lattice, 4)).result;
  const Propagator propagator = solver.propagator();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  EXPECT_FALSE(result.converged());
  EXPECT_EQ(result.iterations(), 2);
  EXPECT_GT(result.true_residual(), 1e-12);
  EXPECT_THAT(result.failure(), testing::HasSubstr("limit"));
  EXPECT_THAT([&] { propagator.pion(); }, fails_with(Error::Kind::numerical, "limit"));
}

TEST(LibrarySolver, RefusesBadArguments) {
  const GaugeField gauge = GaugeField::unit(test_lattice);
  Solver solver(gauge, Action::wilson(0.1), on(Backend::cpu));
  EXPECT_THAT([] { Action::wilson(-1); }, is_refused("kappa"));
  EXPECT_THAT([] { Action::clover(0.1, NAN); }, is_refused("finite"));
  EXPECT_THAT([] { Action::hisq(0); }, is_refused("mass"));
  EXPECT_THAT([] { return Options().with_tolerance(0); }, is_refused("tolerance"));
  EXPECT_THAT([] { return Options().with_max_iterations(-1); }, is_refused("iterations"));
  EXPECT_THAT([] { return Options().with_backend(Backend{9}); }, is_refused("back end"));
  EXPECT_THAT([&] { solver.solve(Quark::point(test_lattice, 1)); }, is_refused("spins"));
  EXPECT_THAT([&] { solver.solve(Quark::point({2, 2, 2, 2}, 4)); }, is_refused("lattice"));
  EXPECT_THAT([&] { solver.propagator({4, 0, 0, 0}); }, is_refused("outside"));
  EXPECT_THAT([&] { return Solver(gauge, Action::wilson(0.1), Options().with_device(99)); },
              fails_with(Error::Kind::resources, "device 99"));
}

// On the free field, a wall's forward half falls by 2 kappa / (1 - 6 kappa) from slice to slice.
TEST(LibrarySolver, GivesASolutionThatIsRightOnEachSliceAtAnyScale) {
  const Extents lattice{2, 2, 2, 64};
  Solver solver(GaugeField::unit(lattice), Action::wilson(0.05),
                Options().with_backend(Backend::cpu));
  for (const double scale : {1.0, 1e-200, 1e200}) {
    std::vector<Complex> wall(12 * 8 * 64);
    for (int site = 0; site < 8; ++site) wall[12 * site] = scale;
    const Quark x = solver.solve(Quark::from_components(lattice, 4, wall)).x;
    for (const int t : {1, 15, 24}) {
      const double exact = scale * std::pow(0.1 / 0.7, t) / 0.7 / 2;
      EXPECT_NEAR(x.at({0, 0, 0, t}, 0, 0).real() / exact, 1, 1e-8) << scale << ' ' << t;
    }
  }
}

}  // namespace
}  // namespace wilsoncg
