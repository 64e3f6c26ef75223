#include "gpu/random.h"

namespace wcg::gpu {

void bind_random(gl::Pass& pass, const RandomStream& stream) {
  const RandomOptions& options = stream.options();
  if (options.generator == Generator::lcg) pass.define("USE_LCG");
  if (options.generator == Generator::tea) pass.define("TEA_ROUNDS", options.tea_rounds);
  const FourWords& words = stream.words();
  pass.uniform("stream", glm::uvec4(words[0], words[1], words[2], words[3]));
}

std::vector<FourWords> sample_random(gl::Device& device, gl::Stage stage,
                                     const RandomStream& stream, int side, int blocks) {
  const glm::ivec2 size(side);
  const Index sites = Index{side} * side;
  std::vector<std::uint32_t> first_states(sites);
  for (Index i = 0; i < sites; ++i) first_states[i] = first_lcg_state(stream.options().seed, i);
  gl::Texture states(gl::Format::r32ui, size, 1);
  states.upload(0, side, 0, 1, first_states.data());

  gl::Texture words(gl::Format::rgba32ui, size, blocks);
  gl::Pass pass;
  pass.include("gpu/random_sample.glsl")
      .define("BLOCKS", blocks)
      .uniform("width", side)
      .input("states", states)
      .output("words", words);
  bind_random(pass, stream);
  device.queue().run(pass, {stage, size});

  std::vector<FourWords> sample(sites * blocks);
  for (int block = 0; block < blocks; ++block)
    words.download(0, side, block, &sample[block * sites]);
  return sample;
}

}  // namespace wcg::gpu
