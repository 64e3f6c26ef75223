#include "gl/pass_order.h"

#include <gtest/gtest.h>

#include "gl/device.h"

namespace wcg::gl {
namespace {

// Mesa gives right results without any barrier, so the decisions themselves are tested.
class Barriers : public testing::Test {
 protected:
  static Texture make_texture() { return {Format::rgba32f, {4, 4}, 1}; }

  Barrier before(const Texture& from, Texture& to) {
    return order.admit(Pass().input("from", from).output("to", to));
  }

  std::shared_ptr<Device> device = Device::open();
  PassOrder order;
  Texture a = make_texture();
  Texture b = make_texture();
  Texture c = make_texture();
  Texture d = make_texture();
};

TEST_F(Barriers, NoneComesBetweenPassesThatOnlyShareAnInput) {
  EXPECT_EQ(before(a, b), Barrier::none);
  EXPECT_EQ(before(a, c), Barrier::none);
}

TEST_F(Barriers, OneForFetchesServesAllLaterReadsOfAnOutput) {
  before(a, b);
  EXPECT_EQ(before(b, c), Barrier::fetches);
  EXPECT_EQ(before(b, d), Barrier::none);
}

TEST_F(Barriers, OverwritingAnInputTakesAFullOneEvenAfterOneForFetches) {
  before(a, b);
  before(b, c);
  EXPECT_EQ(before(d, a), Barrier::full);
  EXPECT_EQ(before(c, b), Barrier::none);
}

TEST_F(Barriers, OverwritingAnOutputTakesAFullOne) {
  before(a, b);
  EXPECT_EQ(before(c, b), Barrier::full);
}

TEST_F(Barriers, SharingABufferTakesAFullOne) {
  Buffer buffer(16, Buffer::Access::device_only);
  EXPECT_EQ(order.admit(Pass().output("to", a).buffer(buffer)), Barrier::none);
  EXPECT_EQ(order.admit(Pass().output("to", b).buffer(buffer)), Barrier::full);
}

}  // namespace
}  // namespace wcg::gl
