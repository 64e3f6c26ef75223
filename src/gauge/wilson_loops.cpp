// A loop grows a step at a time, so that no kernel reads beyond a neighbour, and any split of the
// lattice will do. Slice mu of each field is for the loops with r along mu.

#include "gauge/wilson_loops.h"

#include "core/interruption.h"
#include "lattice/eigen_views.h"

namespace wcg {
namespace {

/// What `moved` holds one step along mu, with the link in front of it if `joins`.
void step_along_at(SiteCall& at) {
  const int slice = at.parameter(1) != 0 ? at.call.direction : at.mu;
  const auto ahead = matrix(at.input(1), at.geometry().neighbour(at.x, at.mu, 1), slice);
  matrix(at.output(0), at.x, at.mu) =
      at.parameter(0) != 0 ? ColourMatrix(matrix(at.input(0), at.x, at.mu) * ahead) : ahead;
}

const Kernel step_along_kernel{
    .name = "Wilson loops: lines",
    .shader = "gauge/wilson_loops.glsl",
    .on_host = step_along_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"links", FieldType::links()}, {"moved", FieldType::links()}},
    .outputs = {{"grown", FieldType::links()}},
    .parameters = {{"joins", 1}, {"from_direction", 1}},
    .variant = "STEP_ALONG",
    .has_doubles = true};

/// Three sides of a loop become one step taller, and the line at their foot closes them.
[[gnu::flatten]] void step_up_at(SiteCall& at) {
  const int nu = at.call.direction;
  auto grown = matrix(at.output(0), at.x, at.mu);
  grown.setZero();
  if (at.mu == nu || at.mu == time_direction) return;
  const ColourMatrix corner = matrix(at.input(0), at.x, nu) *
                              matrix(at.input(1), at.geometry().neighbour(at.x, nu, 1), at.mu);
  grown = corner * ColourMatrix(matrix(at.input(2), at.x, at.mu).adjoint());
  at.sums.dot += grown.cwiseProduct(matrix(at.input(3), at.x, at.mu).conjugate()).sum().real();
}

const Kernel step_up_kernel{.name = "Wilson loops: traces",
                            .shader = "gauge/wilson_loops.glsl",
                            .on_host = step_up_at,
                            .domain = Kernel::Domain::links,
                            .inputs = {{"links", FieldType::links()},
                                       {"moved", FieldType::links()},
                                       {"far_side", FieldType::links()},
                                       {"lines", FieldType::links()}},
                            .outputs = {{"grown", FieldType::links()}},
                            .has_sums = true,
                            .has_doubles = true};

/// A field that each step makes anew from its last value.
class GrowingPath {
 public:
  explicit GrowingPath(const Field& start)
      : value_(&start), next_(make_like(start)), last_(make_like(start)) {}

  const Field* value() const { return value_; }
  void restart(const Field* start) { value_ = start; }
  Sums step(const Kernel& kernel, Call call) {
    call.outputs = {next_.get()};
    Sums sums = next_->backend().run(kernel, call);
    std::swap(next_, last_);
    value_ = last_.get();
    return sums;
  }

 private:
  const Field* value_;
  std::unique_ptr<Field> next_;
  std::unique_ptr<Field> last_;
};

/// Adds `weight` times the sums of the traces of the loops with t along nu.
void add_loops(const Field& links, int nu, double weight, WilsonLoops& loops) {
  GrowingPath lines(links);
  GrowingPath far_side(links);
  GrowingPath staples(links);
  for (std::size_t r = 0; r < loops.size(); ++r) {
    if (r > 0) lines.step(step_along_kernel, {{&links, lines.value()}, {}, {1, 0}, nu});
    far_side.step(step_along_kernel, {{&links, far_side.value()}, {}, {0, r == 0 ? 1.0 : 0.0}, nu});
    staples.restart(lines.value());
    for (double& loop : loops[r]) {
      stop_if_interrupted();
      const Sums traces = staples.step(
          step_up_kernel, {{&links, staples.value(), far_side.value(), lines.value()}, {}, {}, nu});
      loop += weight * traces.values().numbers()[0];
    }
  }
}

double weight_of_a_loop(const Field& links, int orientations) {
  return 1 / static_cast<double>(colours * orientations * links.geometry().lattice_volume());
}

}  // namespace

WilsonLoops temporal_loops(const Field& links, int size, bool open) {
  WilsonLoops loops(size, std::vector<double>(size));
  add_loops(links, time_direction, weight_of_a_loop(links, 3), loops);
  const double times = links.geometry().lattice()[time_direction];
  for (std::vector<double>& by_time : loops) {
    for (int t = 1; open && t <= size; ++t) by_time[t - 1] *= times / (times - t);
  }
  return loops;
}

WilsonLoops spatial_loops(const Field& links, int size) {
  WilsonLoops loops(size, std::vector<double>(size));
  for (int nu = 0; nu < time_direction; ++nu)
    add_loops(links, nu, weight_of_a_loop(links, 6), loops);
  return loops;
}

Kernels wilson_loop_kernels() { return {&step_along_kernel, &step_up_kernel}; }

}  // namespace wcg
