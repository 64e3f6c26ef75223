// What users stored with a release opens whole. The files, and the numbers here, are that
// release's.

#include "io/gauge_file.h"
#include "io/quark_file.h"
#include "support/in_folder.h"
#include "support/problems.h"

namespace wcg::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class Release010 : public InFolder {
 protected:
  Release010() { std::filesystem::copy(source_path("tests/released/0.1.0"), folder.path()); }

  std::vector<double> plaquettes(const std::string& arguments) const {
    return results(arguments + " --lattice 2x2x2x4 --thermalize 2")["plaquette_history"];
  }
};

TEST_F(Release010, FieldsOpen) {
  for (const auto& [file, plaquette] : {std::pair("cold.ildg", 0.5633468984017579),
                                        {"chained.nersc", 0.5471229784498437},
                                        {"shader.000006.milc", 0.5402124773266636}}) {
    const io::GaugeFile gauge = io::read_gauge(folder.file(file));
    EXPECT_EQ(gauge.checksum, io::ChecksumState::ok);
    EXPECT_NEAR(gauge.observables.plaquette.mean(), plaquette, 1e-15);
  }
}

TEST_F(Release010, VectorsOpenAndAreTheSolutionsOfToday) {
  const Geometry geometry({2, 2, 2, 4});
  const auto check = [&](const std::string& name, int spins, const std::string& quark) {
    const QuarkField stored = io::read_quarks(folder.file(name + ".lime"), geometry, spins);
    EXPECT_TRUE(same_bits(io::read_quarks(folder.file(name + ".npy"), geometry, spins), stored));
    results("--gauge cold.ildg --backend cpu --output new.npy " + quark);
    const QuarkField today = io::read_quarks(folder.file("new.npy"), geometry, spins);
    for (const Parity parity : both_parities) {
      EXPECT_TRUE(std::ranges::equal(today.half(parity).values(), stored.half(parity).values(),
                                     [](Complex a, Complex b) { return std::abs(a - b) < 1e-9; }));
    }
    EXPECT_EQ(bytes("new.npy").substr(0, 128), bytes(name + ".npy").substr(0, 128));
  };
  check("wilson", 4, "--kappa 0.12");
  check("staggered", 1, "--action staggered --mass 0.3 --propagator");
}

TEST_F(Release010, AColdRunResumesAndRepeats) {
  const std::vector unbroken{0.6344767831500229, 0.6049682405518635, 0.5633468984017578,
                             0.5813807401897509, 0.5888611247229146, 0.6016696835771542};
  EXPECT_THAT(
      plaquettes("generate --beta 5.7 --backend cpu --sweeps 6 --output cold.ildg --resume"),
      Pointwise(DoubleNear(1e-10), unbroken));
  EXPECT_FALSE(exists("cold.ildg.old"));
  // Over-relaxation magnifies rounding, so a run from the start is followed for three sweeps only.
  EXPECT_THAT(plaquettes("generate --beta 5.7 --backend cpu --sweeps 3"),
              Pointwise(DoubleNear(1e-10), std::span(unbroken).first(3)));
}

TEST_F(Release010, AHotRunInShadersResumes) {
  const std::vector<double> history = plaquettes(
      "generate --beta 5.7 --backend fragment --start hot --sweeps 8 --save-every 4 --format milc "
      "--output shader --resume");
  ASSERT_EQ(history.size(), 8);
  EXPECT_EQ(history[3], 0.540212591489156);
  // Another driver rounds differently, and each sweep magnifies that.
  EXPECT_NEAR(history[4], 0.6019573012987773, 1e-4);
  EXPECT_TRUE(exists("shader.000010.milc"));
}

TEST_F(Release010, HmcFromAFileResumesWithItsOwnRandomNumbers) {
  const std::string run =
      "hmc --beta 5.5 --backend cpu --action staggered --mass 0.3 --gauge cold.ildg --output "
      "chained.nersc --resume --trajectories ";
  plaquettes(run + "3");
  EXPECT_THAT(plaquettes(run + "4"),
              Pointwise(DoubleNear(1e-7), {0.5471229784498437, 0.5471229784498437,
                                           0.5220169561983925, 0.5385239995240354}));
}

TEST_F(Release010, HmcFromAHotStartRepeats) {
  EXPECT_THAT(plaquettes("hmc --beta 5.5 --backend cpu --kappa 0.1 --start hot --trajectories 2"),
              Pointwise(DoubleNear(1e-7), {0.4175575972715109, 0.4991423606707931}));
}

}  // namespace
}  // namespace wcg::test
