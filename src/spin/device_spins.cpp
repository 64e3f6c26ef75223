#include <optional>

#include "gpu/random.h"
#include "gpu/reducer.h"
#include "spin/cell_textures.h"
#include "spin/spin_system.h"

namespace wcg::spin {
namespace {

/// Laid out as shaders/spin/board.glsl describes.
class DeviceSpins final : public SpinSystem {
 public:
  DeviceSpins(const Context& context, const Board& board, Layout layout,
              const RandomOptions& random)
      : SpinSystem(random),
        device_(context.device()),
        stage_(context.stage()),
        board_(board),
        layout_(layout),
        cells_(board, layout),
        addends_(gl::Format::rgba32f, {board.size() / 2, board.rows()}, 1),
        reducer_(gpu::Reducer::make({device_.get(), stage_, addends_.size(), board.cells() / 2})) {
    if (random.generator == Generator::lcg) {
      lcg_states_.emplace(board, layout).upload(first_lcg_states(board));
    }
  }

  void set_spins(const std::vector<Spin>& spins) override {
    std::vector<std::uint32_t> cells(board_.cells());
    parallel_for(board_.cells(), [&](Index cell) {
      for (int band = 0; band < board_.bands(); ++band) {
        cells[cell] |= spins[cell + band * board_.cells()] << band;
      }
    });
    cells_.upload(cells);
  }

  std::vector<Spin> spins() const override {
    std::vector<std::uint32_t> cells = cells_.download();
    if (board_.bands() == 1) return cells;
    std::vector<Spin> spins(board_.sites());
    parallel_for(board_.sites(), [&](Index site) {
      spins[site] = cells[site % board_.cells()] >> (site / board_.cells()) & 1;
    });
    return spins;
  }

  void measure() override {
    run(make_pass("spin/measure.glsl", 0).output("addends", addends_));
    measured_.push_back(reducer_->reduce(addends_, 1, false));
  }

  std::vector<Totals> take_measurements() override {
    std::vector<Totals> measurements;
    for (const Sums& sums : std::exchange(measured_, {})) {
      const auto [x, y, energy] = sums.values().numbers();
      measurements.push_back({energy, {x, y}});
    }
    return measurements;
  }

 private:
  void update(int colour, const Bath& bath, const RandomStream& stream) override {
    const auto& below = bath.thresholds;
    gl::Pass pass = make_pass("spin/update.glsl", colour);
    pass.uniform("thresholds", glm::uvec4(below[0], below[1], below[3], below[4]))
        .uniform("temperature", static_cast<float>(bath.temperature))
        .uniform("stride", bath.stride)
        .output("new_spins", cells_.spare());
    gpu::bind_random(pass, stream);
    if (lcg_states_)
      pass.input("states", lcg_states_->of(colour)).output("new_states", lcg_states_->spare());
    run(pass);
    cells_.take_spare_as(colour);
    if (lcg_states_) lcg_states_->take_spare_as(colour);
  }

  gl::Pass make_pass(std::string_view kernel, int colour) {
    gl::Pass pass;
    pass.include(board_.model() == Model::ising ? "spin/ising.glsl" : "spin/xy.glsl")
        .include(kernel)
        .define("BANDS", board_.bands())
        .uniform("board_size", glm::ivec2(board_.size(), board_.rows()))
        .uniform("colour", colour)
        .input("spins", cells_.of(colour))
        .input("others", cells_.of(1 - colour));
    if (layout_ == Layout::split) pass.define("SPLIT");
    return pass;
  }

  void run(const gl::Pass& pass) const {
    const glm::ivec2 size = pass.outputs().front().texture->size();
    device_->queue().run(pass, {stage_, size, 1, {.group = {16, 8}}});
  }

  std::shared_ptr<gl::Device> device_;
  gl::Stage stage_;
  Board board_;
  Layout layout_;
  CellTextures cells_;
  std::optional<CellTextures> lcg_states_;
  gl::Texture addends_;
  std::unique_ptr<gpu::Reducer> reducer_;
  std::vector<Sums> measured_;
};

}  // namespace

std::unique_ptr<SpinSystem> make_device_spins(const Context& context, const Board& board,
                                              Layout layout, const RandomOptions& random) {
  const int limit = context.device()->info().max_texture_size;
  if (board.size() > limit) {
    throw ResourceError(
        "the device's textures end at {} texels a side; use a smaller `size` or `backend cpu`",
        limit);
  }
  return std::make_unique<DeviceSpins>(context, board, layout, random);
}

}  // namespace wcg::spin
