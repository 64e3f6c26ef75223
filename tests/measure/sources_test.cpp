#include <gmock/gmock.h>

#include "analysis/statistics.h"
#include "fermion/propagator.h"
#include "io/gauge_file.h"
#include "measure/mesons.h"
#include "measure/noise_sources.h"
#include "measure/sequential_source.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "support/reference.h"
#include "verify/verification.h"

namespace wcg {
namespace {

RandomStream noise_stream(std::uint64_t seed) { return {{.seed = seed}, RandomUse::noise}; }

TEST(Noise, IsMadeOfEvenlyDrawnRootsOfUnity) {
  Backend& host = test::host_context().backend(test::small_lattice);
  for (const int order : {2, 4}) {
    const QuarkField noise = make_noise(host, {{order}}, 4, noise_stream(3));
    const std::span values = noise.half(Parity::odd).values();
    std::map<std::pair<double, double>, double> shares;
    for (const Complex& value : values)
      shares[{value.real(), value.imag()}] += 1 / static_cast<double>(values.size());
    EXPECT_EQ(shares.size(), order);
    for (const auto& [root, share] : shares) {
      const Complex square = Complex(root.first, root.second) * Complex(root.first, root.second);
      EXPECT_EQ(order == 2 ? square : square * square, 1.0);
      EXPECT_NEAR(share, 1.0 / order, 2 / std::sqrt(values.size()));
    }
  }
}

TEST(Noise, FallsIntoDilutedPiecesThatAddUpToIt) {
  const Source z4 = Source::parse("z4");
  for (Context& context : test::all_contexts()) {
    Backend& backend = context.backend(test::small_lattice);
    const auto pieces = Dilution::parse("colour,time").pieces(z4, test::small_lattice, 1);
    ASSERT_EQ(pieces.size(), 24);
    const QuarkField diluted = make_noise(backend, pieces, 1, noise_stream(5));
    QuarkField sum(test::small_lattice, 1);
    for (int n = 0; n < diluted.sources(); ++n) {
      EXPECT_EQ(test::slice_squares(diluted.slice(n))[n / colours], 64);
      sum += diluted.slice(n);
    }
    EXPECT_TRUE(test::same_bits(sum, make_noise(test::host_context().backend(test::small_lattice),
                                                {{4}}, 1, noise_stream(5))));
  }
}

/// A solver for a case of measurements.json.
struct ReferenceQuark {
  explicit ReferenceQuark(const nlohmann::json& row)
      : gauge(std::make_shared<GaugeField>(
            io::read_gauge(test::reference_path(row["file"]), {.quiet = true}).field)),
        action{.kind = parse_name<ActionKind>(row["parameters"].value("operator", "wilson"), ""),
               .kappa = row["parameters"].value("kappa", 0.0),
               .mass = row["parameters"].value("mass", 0.0)},
        solver(SolvePlan::make(test::host_context(), {}, gauge, action)) {}

  QuarkField solve(const QuarkField& b, double tolerance) {
    return solve_propagator(solver, b, {tolerance}, Accuracy::overall).x;
  }

  std::shared_ptr<const GaugeField> gauge;
  Action action;
  QuarkSolver solver;
};

TEST(SequentialSource, GivesTheReferenceThreePointFunctions) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& row : test::reference_measurements("three_point")) {
    ReferenceQuark quark(row);
    const Geometry& geometry = quark.gauge->geometry();
    const QuarkField s = quark.solve(make_source({}, geometry, 4, 0, 12), 1e-13);
    for (Context& context : test::all_contexts()) {
      if (context.device() && !context.has_doubles()) continue;
      Backend& backend = context.precise(geometry);
      const auto resident = copy_on(backend, s);
      const auto source =
          sequential_source(backend, *resident, row["parameters"]["t_sink"], gamma5());
      const auto sigma = copy_on(backend, quark.solve(QuarkField::of(*source), 1e-13));
      test::expect_as_in_reference(
          real_part(MesonTraces(backend, *resident, *resident).of_vectors()),
          row["values"]["pion"]);
      for (const auto& [key, name] : {std::pair("scalar", "1"), {"gt", "gt"}}) {
        nlohmann::json found;
        for (const Complex& value :
             MesonTraces(backend, *resident, *sigma).of_vectors(gamma5() * gamma_named(name)))
          found.push_back({value.real(), value.imag()});
        test::expect_as_in_reference(found, row["values"][key]);
      }
    }
    // The sanitizers need only see each step once.
    if (test::cpu_cases_only) break;
  }
}

TEST(SequentialSource, CarriesItsMomentumAndGammaMatrix) {
  const Geometry geometry({4, 6, 2, 2});
  Backend& host = test::host_context().backend(geometry);
  const QuarkField s = test::noise(4, 1, 1, geometry);
  const SpinMatrix gammas = gamma_named("gxgz");
  const QuarkField found = QuarkField::of(*sequential_source(host, s, 1, gammas, {1, -2, 0}));
  const Site site = geometry.site(Coordinates{3, 5, 1, 1});
  const Spinor expected =
      std::polar(1.0, 2 * M_PI * (3.0 / 4 - 10.0 / 6)) * gammas * Spinor::Map(s.at(site));
  EXPECT_LT((Spinor::Map(found.at(site)) - expected).norm(), 1e-13);
  EXPECT_EQ(test::slice_squares(found)[0], 0);
}

/// Of M^-1 and of gamma5 M^-1 on each slice, one after the other, as these sources see them.
Sample traces_by(ReferenceQuark& quark, const QuarkField& sources, double tolerance) {
  const QuarkField x = quark.solve(sources, tolerance);
  MesonTraces traces(test::host_context().backend(x.geometry()), x, sources);
  Sample both = real_part(traces.of_vectors());
  if (x.spins() == 4)
    std::ranges::copy(real_part(traces.of_vectors(gamma5())), std::back_inserter(both));
  return both;
}

Sample expected_traces(const nlohmann::json& row) {
  Sample both = row["values"]["trace"];
  for (const double value : row["values"].value("trace_g5", Sample())) both.push_back(value);
  return both;
}

TEST(Traces, ByNoiseAgreeWithTheExactOnesWithinTheirErrors) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& row : test::reference_measurements("traces")) {
    ReferenceQuark quark(row);
    const Geometry& geometry = quark.gauge->geometry();
    const auto pieces =
        Dilution{.spin = true}.pieces(Source::parse("z4"), geometry, quark.action.spins());
    std::vector<Sample> samples;
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
      samples.push_back(traces_by(quark,
                                  make_noise(test::host_context().backend(geometry), pieces,
                                             quark.action.spins(), noise_stream(seed)),
                                  1e-6));
    }
    const std::vector<Estimate> found = jackknife_means(samples);
    const Sample expected = expected_traces(row);
    for (std::size_t n = 0; n < expected.size(); ++n)
      EXPECT_NEAR(found[n].value, expected[n], 4 * found[n].error) << row["parameters"] << n;
    EXPECT_LT(found[0].error, 0.15 * expected[0]);
    if (test::cpu_cases_only) break;
  }
}

TEST(Traces, ByEveryPointAreTheExactOnes) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& row : test::reference_measurements("traces")) {
    ReferenceQuark quark(row);
    const Geometry& geometry = quark.gauge->geometry();
    const int spins = quark.action.spins();
    const Sample expected = expected_traces(row);
    Sample found(expected.size());
    for (Index n = 0; n < geometry.volume(); ++n) {
      const Source point{.position = geometry.site(n).x};
      std::ranges::transform(
          found, traces_by(quark, make_source(point, geometry, spins, 0, spins * colours), 1e-13),
          found.begin(), std::plus<>());
    }
    // That of gamma5 is a small difference of large sums.
    for (std::size_t n = 0; n < expected.size(); ++n)
      EXPECT_NEAR(found[n], expected[n], 1e-9 * (n < 4 ? expected[n] : 1));
  }
}

}  // namespace
}  // namespace wcg
