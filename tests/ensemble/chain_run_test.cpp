#include "ensemble/chain_run.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/atomic_file.h"
#include "ensemble/quenched_chain.h"
#include "gl/functions.h"
#include "io/gauge_file.h"
#include "support/contexts.h"
#include "support/scratch.h"
#include "support/wrong_shader.h"

namespace wcg {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class ChainRunTest : public testing::Test {
 protected:
  /// Stops after that many batches, of 1, 2, 4 and so on steps at most.
  RunResult run(int batches = 1000) const {
    const Geometry geometry({4, 4, 4, 4});
    QuenchedChain chain(context->backend(geometry), quenched);
    return ChainRun(chain, geometry, options).run([&] { return batches-- == 0; });
  }

  void expect_refusal(const std::string& words) const {
    EXPECT_THAT([&] { run(); }, ThrowsMessage<InputError>(HasSubstr(words)));
  }

  test::ScratchFolder folder;
  Context* context = &test::host_context();
  QuenchedOptions quenched{.beta = 5.7, .overrelaxations = 1};
  RunOptions options{.start = Start::hot,
                     .thermalize = 2,
                     .steps = 7,
                     .save_every = 3,
                     .output = folder.file("new/conf.nersc")};
};

TEST_F(ChainRunTest, ResumesBitForBitAndSavesUnitaryLinks) {
  for (Context& each : test::all_contexts()) {
    context = &each;
    options.resume = false;
    options.output = folder.file(each.name() + "-whole.openqcd");
    const RunResult whole = run();
    options.output = folder.file(each.name() + "-pieces.openqcd");
    EXPECT_TRUE(run(1).interrupted);
    options.resume = true;
    EXPECT_TRUE(run(2).interrupted);
    const RunResult pieces = run();

    EXPECT_FALSE(pieces.interrupted);
    EXPECT_EQ(pieces.history, whole.history);
    EXPECT_TRUE(test::read_file(pieces.checkpoint) == test::read_file(whole.checkpoint));
    EXPECT_TRUE(test::read_file(pieces.saved.back()) == test::read_file(whole.saved.back()));
    const GaugeObservables saved = io::read_gauge(whole.saved.back()).observables;
    EXPECT_LT(saved.unitarity_defect, 2e-15);
    EXPECT_NEAR(saved.plaquette.mean(), whole.history[0][7], 1e-6);
  }
}

TEST_F(ChainRunTest, EndsWithItsLastCheckpointWholeWhenTheGpuIsReset) {
  context = &test::context_of(BackendChoice::fragment);
  const RunResult before = run(1);
  const std::string checkpoint = test::read_file(before.checkpoint);
  options.resume = true;
  const Geometry geometry({4, 4, 4, 4});
  QuenchedChain chain(context->backend(geometry), quenched);
  ChainRun resumed(chain, geometry, options);
  const auto status = std::exchange(gl::glGetGraphicsResetStatus,
                                    []() -> GLenum { return GL_GUILTY_CONTEXT_RESET; });
  EXPECT_THAT([&] { resumed.run([] { return false; }); },
              ThrowsMessage<ResourceError>(HasSubstr("reset the GPU")));
  gl::glGetGraphicsResetStatus = status;
  EXPECT_TRUE(test::read_file(before.checkpoint) == checkpoint);
}

TEST_F(ChainRunTest, SavesNoLinksThatShadersHaveBroken) {
  context = &test::context_of(BackendChoice::fragment);
  const test::WrongShader shader(*context->device(), "gauge/su3.glsl", "*= inverse_root(norm2)",
                                 "*= zero");
  EXPECT_THAT([&] { run(); }, ThrowsMessage<ResourceError>(HasSubstr("off unitarity")));
  EXPECT_FALSE(std::filesystem::exists(folder.file("new/conf.000005.nersc")));
}

TEST_F(ChainRunTest, NumbersFilesByStepAndCanGoFurther) {
  EXPECT_THAT(run().saved, ElementsAre(folder.file("new/conf.000005.nersc"),
                                       folder.file("new/conf.000008.nersc")));
  options.resume = true;
  EXPECT_EQ(run().steps_taken, 0);
  options.steps = 9;
  EXPECT_THAT(run().saved, ElementsAre(folder.file("new/conf.000011.nersc")));
  options.steps = 8;
  expect_refusal("already 9 steps");
}

TEST_F(ChainRunTest, SavesOnlyTheLastFieldUnlessAskedForMore) {
  options.save_every = 0;
  options.output = folder.path();
  options.format = io::GaugeFormat::milc;
  EXPECT_THAT(run().saved, ElementsAre(folder.file("conf.milc")));
  EXPECT_EQ(io::read_gauge(folder.file("conf.milc")).format, io::GaugeFormat::milc);
}

TEST_F(ChainRunTest, OverwritesOnlyWhenAsked) {
  const RunResult first = run();
  const std::string before = test::read_file(first.saved.front());
  quenched.beta = 6;
  expect_refusal("`overwrite`");
  std::filesystem::remove(first.checkpoint);
  expect_refusal("conf.000005.nersc");
  EXPECT_TRUE(test::read_file(first.saved.front()) == before);
  options.overwrite = true;
  EXPECT_NE(io::read_gauge(run().saved.front()).observables.plaquette.mean(), first.history[0][4]);
}

TEST_F(ChainRunTest, ResumesOverLaterFilesOnlyWhenAsked) {
  run();
  options.resume = true;
  options.steps = 12;
  write_text_file(folder.file("new/conf.000011.nersc"), "left by a kill");
  write_text_file(folder.file("new/conf.000014.nersc"), "of another run");
  expect_refusal("conf.000014.nersc");
  options.overwrite = true;
  EXPECT_EQ(run().saved.size(), 2);
}

TEST_F(ChainRunTest, KeepsAFileInThePlaceOfItsNextField) {
  run();
  options.resume = true;
  options.steps = 9;
  const std::string next = folder.file("new/conf.000011.nersc");
  write_text_file(next, "in the way");
  write_text_file(next + ".old", "set aside before");
  const RunResult resumed = run();
  EXPECT_NEAR(io::read_gauge(next).observables.plaquette.mean(), resumed.history[0].back(), 1e-12);
  EXPECT_EQ(test::read_file(next + ".old"), "set aside before");
  EXPECT_EQ(test::read_file(next + ".2.old"), "in the way");
}

TEST_F(ChainRunTest, ReplacesItsOwnLastFieldButNoOtherFile) {
  options.save_every = 0;
  EXPECT_TRUE(run(1).interrupted);
  write_text_file(options.output, "in the way");
  options.resume = true;
  run();
  EXPECT_EQ(test::read_file(options.output + ".old"), "in the way");

  options.steps = 12;
  EXPECT_TRUE(run(1).interrupted);
  EXPECT_THAT(run().saved, ElementsAre(options.output));
  EXPECT_FALSE(std::filesystem::exists(options.output + ".2.old"));
}

TEST_F(ChainRunTest, RefusesToResumeWithOtherParameters) {
  run();
  options.resume = true;
  quenched.beta = 5.8;
  expect_refusal("`beta 5.7`, not 5.8");
  quenched.random.seed = 2;
  expect_refusal("`seed 1`, not 2");
  options.output = folder.file("other");
  expect_refusal("to resume from");
}

TEST_F(ChainRunTest, RefusesDamagedAndNewerCheckpoints) {
  const std::string path = run().checkpoint;
  const std::string good = test::read_file(path);
  options.resume = true;
  const auto change = [&](std::size_t at, char to) {
    std::string bytes = good;
    bytes.at(at) = to;
    write_text_file(path, bytes);
  };
  change(5000, static_cast<char>(good[5000] ^ 1));
  expect_refusal("checksum");
  change(good.find("version 2") + 8, '3');
  expect_refusal("version 3");
  change(0, 'W');
  expect_refusal("not a wilsoncg checkpoint");
  write_text_file(path, good.substr(0, good.size() / 2));
  expect_refusal("cannot resume");
}

}  // namespace
}  // namespace wcg
