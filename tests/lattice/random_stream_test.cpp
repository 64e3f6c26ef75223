#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "lattice/site_random.h"

namespace wcg {
namespace {

constexpr Index random_sites = 1 << 14;
constexpr std::array all_generators{Generator::philox, Generator::tea, Generator::lcg};

/// Two steps of a chain, with eight words for each site in each: words[8 * step + n][site].
std::vector<std::vector<std::uint32_t>> draw_words(Generator generator, std::uint64_t seed = 1) {
  std::vector words(16, std::vector<std::uint32_t>(random_sites));
  for (Index site = 0; site < random_sites; ++site) {
    std::uint32_t state = first_lcg_state(seed, site);
    for (int step = 0; step < 2; ++step) {
      const RandomStream stream({.generator = generator, .seed = seed}, RandomUse::noise, step);
      SiteRandom random(stream, site, &state);
      for (int n = 0; n < 8; ++n) words[8 * step + n][site] = random.bits();
    }
  }
  return words;
}

/// How many standard deviations from independent and uniform the top four bits of a[i] and
/// b[i + shift] are, by a chi-squared test.
double dependence(const std::vector<std::uint32_t>& a, const std::vector<std::uint32_t>& b,
                  Index shift = 0) {
  std::array<double, 256> counts{};
  for (Index i = 0; i < random_sites; ++i)
    ++counts[a[i] >> 28 << 4 | b[(i + shift) % random_sites] >> 28];
  const double expected = random_sites / 256.0;
  double chi2 = 0;
  for (const double count : counts) chi2 += (count - expected) * (count - expected) / expected;
  return std::abs(chi2 - 255) / std::sqrt(2 * 255.0);
}

TEST(RandomGenerators, GiveTheKnownAnswers) {
  EXPECT_EQ(philox({}, {}), (FourWords{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
            (FourWords{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
  EXPECT_EQ(tea({}, {}, 32), (TwoWords{0x41EA3A0A, 0x94BAA940}));
  EXPECT_EQ(lcg(lcg(lcg(0))), 0xD1CCF6E9);
}

// Random gauge fields and noise sources must stay what they are for a seed.
TEST(RandomStream, CountsPhiloxBySiteUseAndBlock) {
  SiteRandom random(0x500000007, RandomUse::noise, 0x300000002);
  for (std::uint32_t block = 0; block < 2; ++block) {
    for (const std::uint32_t word : philox({2, 3, 1, block}, {7, 5}))
      EXPECT_EQ(random.bits(), word);
  }
}

TEST(RandomStream, SetsEveryBitHalfOfTheTime) {
  for (const Generator generator : all_generators) {
    const auto words = draw_words(generator);
    for (int bit = 0; bit < 32; ++bit) {
      double set = 0;
      for (const std::uint32_t word : words[0]) set += word >> bit & 1;
      EXPECT_NEAR(set, random_sites / 2.0, 2 * std::sqrt(random_sites)) << name(generator) << bit;
    }
  }
}

TEST(RandomStream, KeepsNeighboursWordsStepsAndSeedsIndependent) {
  for (const Generator generator : all_generators) {
    SCOPED_TRACE(name(generator));
    const auto words = draw_words(generator);
    for (const Index neighbour : {1, 2, 16, 128, 129, 4096}) {
      EXPECT_LT(dependence(words[0], words[0], neighbour), 4) << neighbour;
      EXPECT_LT(dependence(words[1], words[0], neighbour), 4) << neighbour;
    }
    for (int later = 1; later < 16; ++later)
      EXPECT_LT(dependence(words[0], words[later]), 4) << later;
    EXPECT_LT(dependence(words[0], draw_words(generator, 2)[0]), 4);
  }
}

TEST(RandomStream, ShowsTheNeighbourTestFailingTeaWithTwoRounds) {
  const RandomStream stream({.generator = Generator::tea, .tea_rounds = 2}, RandomUse::noise);
  std::vector<std::uint32_t> words(random_sites);
  for (Index site = 0; site < random_sites; ++site) words[site] = SiteRandom(stream, site).bits();
  EXPECT_GT(dependence(words, words, 1), 100);
}

TEST(RandomStream, AlternatesItsLowestBitOnlyWithTheLcg) {
  for (const Generator generator : all_generators) {
    const auto words = draw_words(generator);
    double changes = 0;
    for (Index i = 0; i < random_sites; ++i) changes += (words[0][i] ^ words[1][i]) & 1;
    EXPECT_NEAR(changes / random_sites, generator == Generator::lcg ? 1 : 0.5, 0.02);
  }
}

}  // namespace
}  // namespace wcg
