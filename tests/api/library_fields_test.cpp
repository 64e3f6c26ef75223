#include <limits>

#include "api/library.h"
#include "support/reference.h"
#include "support/scratch.h"

namespace wilsoncg {
namespace {

TEST(LibraryGaugeField, TakesAndGivesLinksInTheDocumentedOrder) {
  std::vector<Complex> links(36 * test_volume);
  for (std::size_t i = 0; i < links.size(); ++i) links[i] = {static_cast<double>(i), -1};
  const GaugeField gauge = GaugeField::from_links(test_lattice, links);
  const int site = 1 + 4 * (2 + 4 * (3 + 4 * 5));
  EXPECT_EQ(gauge.link({1, 2, 3, 5}, 2)[7], Complex(36 * site + 9 * 2 + 7, -1));
  EXPECT_EQ(gauge.links(), links);
}

TEST(LibraryGaugeField, WithAnOpenBoundaryTilesOnlyInSpace) {
  std::vector<Complex> links = GaugeField::unit({2, 2, 2, 2}).links();
  for (int site = 8; site < 16; ++site) std::fill_n(&links[36 * site + 27], 9, 0);
  const GaugeField open = GaugeField::from_links({2, 2, 2, 2}, links);
  EXPECT_EQ(open.tiled({4, 2, 2, 2}).plaquette(), open.plaquette());
  EXPECT_THAT([&] { open.tiled({2, 2, 2, 4}); }, is_refused("open boundary"));
}

TEST(LibraryGaugeField, SurvivesTilingSavingAndLoading) {
  const wcg::test::ScratchFolder folder;
  const GaugeField small = GaugeField::random({2, 4, 2, 4}, 7);
  const GaugeField gauge = small.tiled(test_lattice);
  EXPECT_EQ(gauge.lattice(), test_lattice);
  EXPECT_EQ(gauge.link({3, 1, 2, 6}, 1), small.link({1, 1, 0, 2}, 1));
  EXPECT_NEAR(gauge.plaquette(), small.plaquette(), 1e-15);
  EXPECT_NE(small.plaquette(), GaugeField::random({2, 4, 2, 4}, 8).plaquette());
  EXPECT_EQ(GaugeField::unit(test_lattice).plaquette(), 1);

  gauge.save(folder.file("a.ildg"));
  EXPECT_EQ(GaugeField::load(folder.file("a.ildg")).links(), gauge.links());
}

TEST(LibraryGaugeField, NamesEachFormatAsTheExtensionDoes) {
  const wcg::test::ScratchFolder folder;
  const GaugeField gauge = GaugeField::random({2, 2, 2, 4});
  const std::vector<std::pair<Format, std::string>> formats{
      {Format::nersc, "nersc"}, {Format::ildg, "ildg"},       {Format::scidac, "scidac"},
      {Format::milc, "milc"},   {Format::openqcd, "openqcd"}, {Format::ddalphaamg, "ddalphaamg"}};
  // The headers hold the time of writing.
  setenv("SOURCE_DATE_EPOCH", "0", 1);
  for (const auto& [format, extension] : formats) {
    const std::string path = folder.file("a." + extension);
    gauge.save(path);
    const std::string by_extension = wcg::test::read_file(path);
    gauge.save(path, format);
    EXPECT_TRUE(wcg::test::read_file(path) == by_extension) << extension;
    gauge.save(path, format == Format::nersc ? Format::ildg : Format::nersc, Overwrite::yes);
    EXPECT_FALSE(wcg::test::read_file(path) == by_extension) << extension;
  }
  unsetenv("SOURCE_DATE_EPOCH");
}

TEST(LibraryGaugeField, LoadsTheReferenceFiles) {
  SKIP_WITHOUT_REFERENCE();
  for (const nlohmann::json& entry : wcg::test::reference_files()) {
    const std::string path = wcg::test::reference_path(entry["file"]);
    const bool sizeless = entry["status"] == "needs_dims";
    const bool damaged = entry["status"] == "bad_checksum";
    if (sizeless || damaged) {
      EXPECT_THAT([&] { GaugeField::load(path); }, is_refused(path));
    }
    const GaugeField gauge = GaugeField::load(path, entry["dims"].get<Extents>(),
                                              damaged ? Checksum::ignore : Checksum::verify);
    EXPECT_NEAR(gauge.plaquette(), entry["gauge"]["plaquette"]["value"], 1e-12) << path;
  }
}

TEST(LibraryGaugeField, RefusesBadArguments) {
  const GaugeField gauge = GaugeField::unit(test_lattice);
  std::vector<Complex> links = gauge.links();
  links[100] = std::numeric_limits<double>::quiet_NaN();
  EXPECT_THAT([] { GaugeField::load("no-such-file"); }, is_refused("no-such-file"));
  EXPECT_THAT([] { GaugeField::unit({4, 3, 4, 4}); }, is_refused("even"));
  EXPECT_THAT([&] { GaugeField::from_links({2, 2, 2, 2}, links); }, is_refused("576"));
  EXPECT_THAT([&] { GaugeField::from_links(test_lattice, links); }, is_refused("NaN"));
  EXPECT_THAT([&] { gauge.tiled({6, 4, 4, 8}); }, is_refused("multiple"));
  EXPECT_THAT([&] { gauge.link({0, 0, 0, 8}, 0); }, is_refused("t must be from 0 to 7"));
  EXPECT_THAT([&] { gauge.link({}, 4); }, is_refused("direction"));
  EXPECT_THAT([&] { gauge.save("no-extension"); }, is_refused("format"));
  EXPECT_THAT(
      [] {
        GaugeField::unit({1024, 1024, 1024, 1024});
      },
      fails_with(Error::Kind::resources, "bytes"));
}

TEST(LibraryQuark, TakesAndGivesComponentsInTheDocumentedOrder) {
  for (const int spins : {1, 4}) {
    std::vector<Complex> components(3 * spins * test_volume);
    const int site = 1 + 4 * (2 + 4 * (3 + 4 * 5));
    components[3 * (spins * site + spins / 2) + 1] = 1;
    const Quark point = Quark::point(test_lattice, spins, {1, 2, 3, 5}, spins / 2, 1);
    EXPECT_EQ(point.components(), components);
    EXPECT_EQ(point.spins(), spins);
    EXPECT_EQ(point.lattice(), test_lattice);

    components[2] = {2, 2};
    const Quark own = Quark::from_components(test_lattice, spins, components);
    EXPECT_EQ(own.at({1, 2, 3, 5}, spins / 2, 1), Complex(1));
    EXPECT_EQ(own.at({}, 0, 2), Complex(2, 2));
    EXPECT_EQ(own.norm(), 3);
  }
}

TEST(LibraryQuark, IsSavedForNumPy) {
  const wcg::test::ScratchFolder folder;
  Quark::point(test_lattice, 4).save(folder.file("b.npy"));
  EXPECT_THAT(wcg::test::read_file(folder.file("b.npy")), testing::StartsWith("\x93NUMPY"));
}

TEST(LibraryQuark, RefusesBadArguments) {
  EXPECT_THAT([] { Quark::point(test_lattice, 2); }, is_refused("spins"));
  EXPECT_THAT([] { Quark::point(test_lattice, 1, {}, 1); }, is_refused("spin"));
  EXPECT_THAT([] { Quark::point(test_lattice, 4, {-1, 0, 0, 0}); }, is_refused("x must"));
  EXPECT_THAT([] { Quark::point(test_lattice, 4).at({}, 0, 3); }, is_refused("colour"));
  EXPECT_THAT([] { Quark::from_components(test_lattice, 4, {}); }, is_refused("6144"));
}

TEST(LibraryFiles, ReplaceAGaugeFileOnlyWhenTold) {
  const wcg::test::ScratchFolder folder;
  const std::string path = folder.file("new/a.lime");
  const GaugeField first = GaugeField::random(test_lattice, 1);
  const GaugeField second = GaugeField::random(test_lattice, 2);
  const Quark quark = Quark::point(test_lattice, 4);
  first.save(path);
  first.save(path);
  EXPECT_THAT([&] { second.save(path); }, is_refused("overwrite"));
  EXPECT_THAT([&] { quark.save(path); }, is_refused("overwrite"));
  EXPECT_THAT([&] { quark.save(folder.file("b.h5")); }, is_refused("name promises"));
  EXPECT_EQ(GaugeField::load(path).links(), first.links());
  second.save(path, {}, Overwrite::yes);
  EXPECT_EQ(GaugeField::load(path).links(), second.links());
  quark.save(path, Overwrite::yes);
  EXPECT_THAT([&] { GaugeField::load(path); }, is_refused("quark vectors"));
}

}  // namespace
}  // namespace wilsoncg
