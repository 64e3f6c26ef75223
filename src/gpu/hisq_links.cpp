#include "gpu/hisq_links.h"

#include "gpu/real_uniforms.h"

namespace wcg::gpu {
namespace {

constexpr double three_staple = 1.0 / 16;
constexpr double five_staple = 1.0 / 64;
constexpr double seven_staple = 1.0 / 384;
constexpr double lepage = -1.0 / 8;
// The weights of all paths, which bounds every element of a fat link.
constexpr double fat_range =
    1 + 6 * three_staple + 24 * five_staple + 48 * seven_staple - 6 * lepage;
constexpr int newton_steps = 10;

/// Makes new link fields out of paths along the links `u`.
class PathBuilder {
 public:
  PathBuilder(const Canvas& canvas, const LinkField& u) : canvas_(canvas), u_(u) {}

  /// Fat7, nested like Horner's rule so that few fields are alive at once. Turns 1, 2 and 3 are the
  /// three directions across a link.
  LinkField fat7(double link_weight) const {
    std::optional<LinkField> sum;
    for (int first = 1; first <= 3; ++first) {
      const int second = first % 3 + 1;
      const int third = second % 3 + 1;
      LinkField middle = add_staples(three_staple, u_, 1, innermost(third), second);
      middle = add_staples(1, middle, 1, innermost(second), third);
      sum = add_staples(sum ? 1 : link_weight, sum ? *sum : u_, 1, middle, first);
    }
    return std::move(*sum);
  }

  LinkField add_lepage(LinkField sum) const {
    for (int turn = 1; turn <= 3; ++turn) sum = add_staples(1, sum, lepage, u_, turn, 2);
    return sum;
  }

  LinkField projected() const {
    return run("gpu/project_u3.glsl", 1,
               [](gl::Pass& pass, Parity) { pass.uniform("newton_steps", newton_steps); });
  }

  LinkField long_links() const {
    return run("gpu/long_links.glsl", 3, [](gl::Pass&, Parity) {});
  }

 private:
  bool double_math() const { return u_.storage().precision == Precision::double_; }

  LinkField innermost(int turn) const {
    return add_staples(five_staple, u_, seven_staple, u_, turn);
  }

  LinkField add_staples(double base_weight, const LinkField& base, double staple_weight,
                        const LinkField& middle, int turn, int length = 1) const {
    return run("gpu/add_staples.glsl", length, [&](gl::Pass& pass, Parity parity) {
      pass.uniform("turn", turn)
          .uniform("base_weight", real_uniform(base_weight, double_math()))
          .uniform("staple_weight", real_uniform(staple_weight, double_math()))
          .input("base", base.texture(parity));
      middle.bind(pass, "middle", parity);
    });
  }

  LinkField run(std::string_view kernel, int length,
                const std::function<void(gl::Pass&, Parity)>& complete) const {
    LinkField result(canvas_, u_.storage());
    for (const Parity parity : both_parities) {
      gl::Pass pass = canvas_.make_pass(double_math());
      pass.include(kernel)
          .define("LENGTH", length)
          .uniform("parity", static_cast<int>(parity))
          .output("smeared", result.texture(parity));
      u_.bind(pass, "links", parity);
      complete(pass, parity);
      canvas_.run(pass, dimensions, {.group = {8, 8}});
    }
    // Textures are freed only once their passes have run, and these are large.
    canvas_.device().queue().finish();
    return result;
  }

  const Canvas& canvas_;
  const LinkField& u_;
};

}  // namespace

HisqLinks build_hisq_links(const Canvas& canvas, const GaugeField& gauge, Precision precision) {
  LinkField links = LinkField::upload(canvas, gauge, {arithmetic_for(precision), 18});
  const PathBuilder paths(canvas, links);
  links = paths.fat7(1.0 / 8);
  links = paths.projected();
  return {paths.add_lepage(paths.fat7(1)).packed(canvas, {precision, 18}, fat_range),
          paths.long_links().packed(canvas, {precision, 18})};
}

}  // namespace wcg::gpu
