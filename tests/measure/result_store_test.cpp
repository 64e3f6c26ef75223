#include "ensemble/result_store.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>

#include "core/atomic_file.h"
#include "measure/hadrons.h"
#include "support/captured.h"
#include "support/scratch.h"

namespace wcg {
namespace {

class StoredHadrons : public testing::Test {
 protected:
  /// Saves the result, edits its file, and returns the warning that a search then gives.
  std::string warning_after(const std::string& before, const std::string& after) {
    store.save("key", result);
    const std::string path = std::filesystem::directory_iterator(folder.path())->path();
    std::string text = test::read_file(path);
    write_text_file(path, text.replace(text.find(before), before.size(), after));
    return test::log_of([&] { EXPECT_TRUE(store.find("key").is_null()); });
  }

  const test::ScratchFolder folder;
  ResultStore store{folder.path()};
  const Hadrons result{
      {{Channel::pion, {1.0 / 3, 4.25e-300}}, {Channel::rho, {-0.1, 0}}}, 90, 8, 1e-11};
};

TEST_F(StoredHadrons, ComeBackBitForBitUnderTheirKeyAlone) {
  store.save("caf\xe9", result);
  const Hadrons found = store.find("caf\xe9");
  EXPECT_EQ(found.correlators, result.correlators);
  EXPECT_EQ(found.longest_solve, 8);
  EXPECT_TRUE(store.find("caf\xe8").is_null());
}

TEST_F(StoredHadrons, AreRefusedWhenDamagedOrNewer) {
  EXPECT_THAT(warning_after("4.25", "4.26"), testing::HasSubstr("damaged"));
  EXPECT_THAT(warning_after("}\n", ""), testing::HasSubstr("damaged"));
  EXPECT_THAT(warning_after("; key", "; other"), testing::HasSubstr("another measurement"));
  EXPECT_THAT(warning_after("\"version\":1", "\"version\":2"), testing::HasSubstr("version 2"));
}

TEST_F(StoredHadrons, AreNotFinalIfALaterRunCouldImproveThem) {
  EXPECT_TRUE(result.is_final());
  EXPECT_FALSE((Hadrons{.correlators = result.correlators, .failure = "stalled"}.is_final()));
  EXPECT_FALSE((Hadrons{.correlators = result.correlators, .inexact_slices = {1}}.is_final()));
}

TEST(Fingerprint, SeesOneBitTheOrderOfLinksAndTheShape) {
  const GaugeField gauge = GaugeField::random(Geometry({2, 2, 2, 4}), 1);
  GaugeField changed = gauge;
  EXPECT_EQ(fingerprint(changed), fingerprint(gauge));
  std::swap(changed.link(3, 0), changed.link(3, 1));
  EXPECT_NE(fingerprint(changed), fingerprint(gauge));
  changed = gauge;
  Complex& element = changed.link(31, 3)[8];
  element.imag(std::nextafter(element.imag(), 2));
  EXPECT_NE(fingerprint(changed), fingerprint(gauge));
  EXPECT_NE(fingerprint(GaugeField::unit(Geometry({2, 2, 4, 2}))),
            fingerprint(GaugeField::unit(gauge.geometry())));
}

}  // namespace
}  // namespace wcg
