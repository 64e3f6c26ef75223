// Default options give the right figures, or say that they could not.

#include <algorithm>
#include <cmath>

#include "io/gauge_file.h"
#include "io/quark_file.h"
#include "support/free_hadrons.h"
#include "support/in_folder.h"
#include "support/problems.h"

namespace wcg::test {
namespace {

using testing::HasSubstr;

class RightNumbers : public InFolder {
 protected:
  void write_field(const std::string& name, const GaugeField& gauge) const {
    io::write_gauge(folder.file(name), gauge, io::GaugeFormat::ildg);
  }

  /// Of a free Wilson quark at rest.
  static double free_energy(double kappa) { return std::log(1 / (2 * kappa) - 3); }
};

TEST_F(RightNumbers, ASavedSolutionIsRightOnEachSliceForAFileSource) {
  const Geometry geometry({2, 2, 2, 48});
  io::write_quarks(folder.file("points.npy"), make_source({}, geometry, 4, 0, 12), {});
  const std::vector<double> exact = free_hadrons(geometry.extents(), 0.06).at("pion");
  for (const std::string backend : {"cpu", "fragment"}) {
    results(
        "--gauge unit --lattice 2x2x2x48 --kappa 0.06 --source points.npy --output x.npy "
        "--backend " +
        backend);
    const std::vector<double> found =
        slice_squares(io::read_quarks(folder.file("x.npy"), geometry, 4));
    for (int t = 0; t < 48; ++t) EXPECT_NEAR(found[t] / exact[t], 1, 1e-8) << backend << ' ' << t;
  }
}

TEST_F(RightNumbers, ASingleSolutionIsRightOnEachSliceButOnlyIfItIsSaved) {
  const std::string problem = "--tile --lattice 4x4x4x64 --action hisq --backend cpu --gauge " +
                              shell_word(source_path("data/quenched-4x4x4x8.ildg")) + " --mass 0.8";
  const Geometry geometry({4, 4, 4, 64});
  const auto middle = [&](int source) {
    return slice_squares(io::read_quarks(folder.file("x.npy"), geometry, 1).slice(source))[32];
  };
  const int iterations = results(problem + " --output x.npy")["iterations"];
  EXPECT_NEAR(middle(0), 9.9e-35, 0.05e-35);
  results(problem + ",0.4 --output x.npy");
  EXPECT_NEAR(middle(0), 9.9e-35, 0.05e-35);

  const int unsaved = results(problem)["iterations"];
  EXPECT_LT(unsaved, iterations / 2);
  EXPECT_EQ(run(fmt::format("{} --output y.npy --max-iterations {}", problem, unsaved + 5)).status,
            1);
  EXPECT_FALSE(exists("y.npy"));
}

TEST_F(RightNumbers, NoiseDiffersFromFieldToFieldButNotFromFormatToFormat) {
  for (const int seed : {1, 2}) {
    write_field(std::to_string(seed), GaugeField::random(small_lattice, seed));
  }
  results("convert 1 1.milc");
  const auto noise = [&](const std::string& gauge) {
    return results("--kappa 0.1 --backend cpu --source gaussian --gauge " + gauge)["source_norm2"];
  };
  EXPECT_NE(noise("1"), noise("2"));
  EXPECT_NE(noise("1"), noise("1 --seed 2"));
  EXPECT_EQ(noise("1"), noise("1.milc"));
}

TEST_F(RightNumbers, FreeMassesComeOutWithOpenAndPeriodicBoundaries) {
  const GaugeField free = GaugeField::unit(Geometry({4, 4, 4, 32}));
  write_field("periodic", free);
  write_field("open", opened(free));
  const std::string measure = "correlators --kappa 0.11 --backend cpu ";
  const double energy = free_energy(0.11);
  for (const char* problem :
       {"periodic", "open --source point:0,0,0,16", "open --source point:0,0,0,1"}) {
    const nlohmann::json json = results(measure + problem);
    for (const auto& [hadron, quarks] : {std::pair("pion", 2), {"rho", 2}, {"nucleon", 3}}) {
      EXPECT_NEAR(json["masses"][hadron], quarks * energy, 5e-4) << problem << ' ' << hadron;
      EXPECT_NEAR(json["effective_masses"][hadron][9], quarks * energy, 5e-4);
      EXPECT_EQ(json["fits"][hadron]["describes_data"], true) << problem << ' ' << hadron;
    }
    EXPECT_NEAR(json["masses"]["pcac"], std::sinh(2 * energy) / 2, 5e-4) << problem;
  }
  const nlohmann::json late = results(measure + "open --source point:0,0,0,30");
  EXPECT_NEAR(late["masses"]["pion"], 2 * energy, 5e-4);
  EXPECT_TRUE(late["masses"]["nucleon"].is_null());

  const Outcome poor = run(measure + "periodic --fit 8:16 --json");
  EXPECT_EQ(poor.json()["fits"]["nucleon"]["describes_data"], false);
  EXPECT_THAT(poor.err, testing::ContainsRegex("does not describe.*nucleon"));
  EXPECT_THAT(run(measure + "open periodic").err,
              HasSubstr("skipping periodic: its time boundary"));
}

TEST_F(RightNumbers, AnotherBuildReusesNoStoredCorrelator) {
  const std::string measure =
      "correlators --gauge random --lattice 2^4 --kappa 0.1 --backend cpu --json";
  run(measure);
  EXPECT_EQ(run(measure).json()["files"][0]["reused"], true);
  const Outcome rebuilt =
      run(measure, R"(sh -c 'cp "$0" other && echo >>other && exec ./other "$@"')");
  EXPECT_EQ(rebuilt.json()["files"][0]["reused"], false);
}

TEST_F(RightNumbers, APropagatorWhoseFarSlicesRanOutOfIterationsIsNotSaved) {
  const Outcome outcome =
      run("correlators --gauge unit --lattice 2x2x2x64 --action staggered --mass 1.5 --backend cpu "
          "--max-iterations 20 --save-propagator p.npy");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_FALSE(exists("p.npy"));
}

TEST_F(RightNumbers, AFitThroughTwoSlicesIsStillTested) {
  const nlohmann::json fit = results(
      "correlators --gauge unit --lattice 4x4x4x8 --kappa 0.11 --backend cpu")["fits"]["nucleon"];
  EXPECT_EQ(fit["dof"], 0);
  EXPECT_EQ(fit["describes_data"], false);
}

class AnEnsemble : public RightNumbers {
 protected:
  /// Sixty fields, of which each five in a row are alike. The shell lists them out of order.
  AnEnsemble() {
    for (int n = 0; n < 60; ++n) {
      GaugeField gauge = GaugeField::random(Geometry({2, 2, 2, 4}), n / 5);
      gauge.link(0, 0)[0] += 1e-3 * n;
      reunitarize(gauge.link(0, 0));
      write_field(fmt::format("c.{}", 7 * n), gauge);
    }
  }

  const std::string correlators = "correlators --kappa 0.1 --backend cpu --mesons-only ";
  const std::string flow = "flow --time 0.02 --backend cpu ";
};

TEST_F(AnEnsemble, HasErrorsThatAllowForAutocorrelation) {
  for (const auto& [command, key] :
       {std::pair(correlators, "pion_error"), {flow, "energy_clover_error"}}) {
    const nlohmann::json json = results(command + "c.*");
    const double error = json[key][1];
    EXPECT_GT(error, 1.5 * results(command + "c.* --bin 1")[key][1].get<double>()) << key;
    EXPECT_NEAR(error / results(command + "c.* --bin 5")[key][1].get<double>(), 1, 0.3) << key;
    EXPECT_EQ(results(command + "$(ls -r c.*)")[key], json[key]);
    EXPECT_GT(json["autocorrelation_time"], 1);
    EXPECT_TRUE(json["outliers"].empty());
  }
}

TEST_F(AnEnsemble, NamesAFieldOfAnother) {
  write_field("c.100", *smooth_gauge(Geometry({2, 2, 2, 4})));
  for (const std::string& command : {correlators, flow}) {
    for (const char* files : {"c.*", "c.0 c.100 c.70"}) {
      const Outcome outcome = run(command + files + " --json");
      EXPECT_THAT(outcome.err, HasSubstr("c.100 seems to belong to another ensemble"));
      EXPECT_EQ(outcome.json()["outliers"].size(), 1);
    }
  }
}

TEST_F(AnEnsemble, FlowsAroundBadFiles) {
  write_field("larger", GaugeField::unit(small_lattice));
  const Outcome outcome = run(flow + "absent c.0 larger c.70 --json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("skipping larger"));
  EXPECT_EQ(outcome.json()["skipped"].size(), 2);
  EXPECT_EQ(outcome.json()["charge"], results(flow + "c.0 c.70")["charge"]);
}

}  // namespace
}  // namespace wcg::test
