// Files that several ranks read and write, against what one rank makes of them.

#include <filesystem>
#include <fstream>

#include "io/gauge_file.h"
#include "mpi/comparisons.h"
#include "support/npy.h"
#include "support/problems.h"

namespace wcg::test {
namespace {

TEST(RanksAndFiles, ReadEveryKindOfReferenceFile) {
  SKIP_WITHOUT_REFERENCE();
  std::string arguments = "info";
  for (const char* name :
       {"bielefeld_8x8x8x4_f64.ildg", "cps_4x4x4x8_2row_f64le.nersc", "milc_4x4x4x8_be.milc",
        "milc_4x4x4x4_f32.scidac", "ddalphaamg_4x4x4x4.ddalphaamg", "openqcd_8x8x4x12.openqcd",
        "openqcd_8x8x8x8_openbc.openqcd"}) {
    arguments += ' ' + shell_word(reference_path(std::string("gauge/") + name));
  }
  const nlohmann::json expected = json_alone(arguments)["files"];
  for (const char* grid : {"2x1x1x2", "1x2x2x1"}) {
    const nlohmann::json found = json_on_grid(grid, arguments)["files"];
    for (std::size_t i = 0; i < expected.size(); ++i) {
      SCOPED_TRACE(expected[i].dump());
      for (const char* key : {"format", "lattice", "checksum", "boundary"}) {
        EXPECT_EQ(found[i][key], expected[i][key]);
      }
      expect_same(found[i], expected[i], {"plaquette", "link_trace", "polyakov", "unitarity"}, 0,
                  1e-14);
    }
  }
}

TEST(RanksAndFiles, MayHaveAColonInTheirNames) {
  const ScratchFolder folder;
  const std::string file = folder.file("12:30/beta:6.ildg");
  // Open MPI 4 has MPICH's ROMIO beside its own.
  const std::string romio = "OMPI_MCA_io=^ompio";
  json_of(run_on_grid("1x1x1x2", "convert --json " + sample_file + ' ' + file, romio));
  expect_same(json_of(run_on_grid("1x1x1x2", "info --json " + file, romio)),
              json_alone("info " + sample_file), {"plaquette"}, 1e-14);
  json_on_grid("1x1x1x2", "info " + file);
}

TEST(RanksAndFiles, WriteTheSameLinksInEveryFormat) {
  const ScratchFolder folder;
  const std::string out = folder.file("out");
  const auto as_milc = [&] {
    json_alone(fmt::format("convert {} {}.milc --overwrite", out, out));
    return read_file(out + ".milc");
  };
  for (const auto& [format, grid] :
       {std::pair("nersc", "2x1x1x1"), std::pair("ildg", "1x2x1x2"), std::pair("milc", "1x1x2x1"),
        std::pair("openqcd", "2x1x2x1"), std::pair("ddalphaamg", "1x1x1x4"),
        std::pair("npy", "1x2x1x1")}) {
    const std::string convert = fmt::format("convert {} {} --format {}", sample_file, out, format);
    std::filesystem::remove(out);
    json_alone(convert);
    const std::string expected = as_milc();
    std::filesystem::remove(out);
    json_on_grid(grid, convert);
    EXPECT_TRUE(as_milc() == expected) << format;
  }
}

// Its header reads as that of an openQCD file with x and z swapped, which this grid does not fit.
TEST(RanksAndFiles, TellDdalphaamgFromOpenqcdOnAnyGrid) {
  const ScratchFolder folder;
  const std::string file = folder.file("u.ddalphaamg");
  json_alone(fmt::format("convert {} {} --tile --lattice 12x4x4x8", sample_file, file));
  const nlohmann::json found = json_on_grid("3x1x1x1", "info " + file);
  EXPECT_EQ(found["format"], "ddalphaamg");
  expect_same(found, json_alone("info " + file), {"lattice", "plaquette"}, 1e-14);
}

TEST(RanksAndFiles, PassVectorsBetweenGrids) {
  const ScratchFolder folder;
  const std::string solve = "--backend cpu --kappa 0.12 --gauge " + sample_file;
  json_alone(solve + " --source z2 --output " + folder.file("one.lime"));
  const nlohmann::json expected = json_alone(solve + " --source " + folder.file("one.lime"));
  for (const char* name : {"x.lime", "x.npy"}) {
    json_on_grid("2x1x1x2", solve + " --source z2 --output " + folder.file(name));
    expect_same(json_on_grid("1x2x1x1", solve + " --source " + folder.file(name)), expected,
                {"source_norm2", "solution_norm2"}, 1e-8);
  }
}

TEST(RanksAndFiles, TileAFileThatTheGridWouldNotDivide) {
  const std::string solve =
      "--backend cpu --action staggered --mass 0.5 --source wall:5 --tile --lattice 12x4x4x8 "
      "--gauge " +
      sample_file;
  expect_same(json_on_grid("3x1x1x1", solve), json_alone(solve), {"solution_norm2"}, 1e-9);
}

TEST(RanksAndFiles, NoticeDamageInAnyRanksPart) {
  const ScratchFolder folder;
  std::filesystem::copy_file(source_path("data/quenched-4x4x4x8.ildg"), folder.file("bad"));
  std::fstream(folder.file("bad")).seekp(-999, std::ios::end).write("bad", 3);
  const Outcome outcome = run_on_grid("1x1x1x2", "info " + folder.file("bad"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(occurrences(outcome.err, "its stored checksum"), 1) << outcome.err;
}

TEST(RanksAndFiles, ReadNumpyInFortranOrderAndKeyRandomNumbersOnTheLinksAlike) {
  const ScratchFolder folder;
  const std::string source = folder.file("b.npy");
  std::ofstream(source) << npy_bytes<double>("<f8", {2, 8, 4, 4, 4, 4, 3}, true,
                                             [](int i) { return std::sin(i * 0.01 * i); });
  const std::string start = " --backend cpu --gauge " + sample_file;
  for (const auto& [arguments, key] :
       {std::pair("--kappa 0.1 --source " + source, "solution_norm2"),
        {"--kappa 0.1 --source z2", "solution_norm2"},
        {"generate --beta 6 --thermalize 0 --sweeps 2", "plaquette"}}) {
    expect_same(json_on_grid("2x1x1x2", arguments + start), json_alone(arguments + start), {key},
                1e-9);
  }
}

TEST(RanksAndFiles, FindAnOpenBoundaryInAnyBlock) {
  const ScratchFolder folder;
  const std::string file = folder.file("open.npy");
  io::write_gauge(file, opened(*smooth_gauge()), io::GaugeFormat::npy);
  for (const std::string backend : {"cpu", "fragment"}) {
    const std::string flow = fmt::format("flow {} --time 0.06 --backend {}", file, backend);
    expect_same(json_on_grid("1x1x1x4", flow), json_alone(flow), {"energy_clover", "charge"}, 1e-5,
                1e-6);
  }
  const std::string clover =
      "--action clover --kappa 0.1 --backend cpu --source z2 --gauge " + file;
  expect_same(json_on_grid("1x1x1x4", clover), json_alone(clover), {"solution_norm2"}, 1e-9);
}

}  // namespace
}  // namespace wcg::test
