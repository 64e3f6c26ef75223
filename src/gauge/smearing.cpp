// Stout, APE and HYP smearing (hep-lat/0311018; Phys. Lett. B192, 163; hep-lat/0103029). Each sums
// staples, and then moves the links towards those sums.
//
// The three directions across mu are mu ^ 1, mu ^ 2 and mu ^ 3. Numbered like that, each of HYP's
// decorated links lies in one of three ordinary fields of links.

#include "gauge/smearing.h"

#include "core/progress.h"
#include "gauge/paths.h"
#include "gauge/staple_sums.h"
#include "gauge/su3.h"
#include "gauge/subgroups.h"

namespace wcg {
namespace {

constexpr FieldType full_links = FieldType::links();

void stout_link_at(SiteCall& at) {
  const ColourMatrix u = matrix(at.input(0), at.x, at.mu);
  const ColourMatrix loops = matrix(at.input(1), at.x, at.mu) * ColourMatrix(u.adjoint());
  matrix(at.output(0), at.x, at.mu) = exponential(at.parameter(0) * algebra_part(loops)) * u;
}

const Kernel stout_link_kernel{.name = "smearing: stout links",
                               .shader = "gauge/smeared_link.glsl",
                               .on_host = stout_link_at,
                               .domain = Kernel::Domain::links,
                               .inputs = {{"links", full_links}, {"sum", full_links}},
                               .outputs = {{"smeared", full_links}},
                               .parameters = {{"staple_weight", 0.9}},
                               .variant = "STOUT",
                               .has_doubles = true};

// A smooth field takes about 20.
constexpr double most_projection_sweeps = 1000;

/// The matrix of SU(3) with the largest Re tr(W^dagger V). As in MILC the search starts from the
/// old link, which makes it covariant even where a rough field has two maxima.
[[gnu::flatten]] void projected_link_at(SiteCall& at) {
  Link link = at.input(0).at<Link>(at.x, at.mu);
  if (at.mu < at.parameter(2) && link != Link{}) {
    const ColourMatrix v =
        at.parameter(1) * matrix(link) + at.parameter(0) * matrix(at.input(1), at.x, at.mu);
    reunitarize(link);
    ColourMatrix w = matrix(link);
    ColourMatrix product = w * ColourMatrix(v.adjoint());
    double change2 = 1;
    for (int n = 0; n < at.parameter(3) && change2 > 1e-29; ++n) change2 = raise_trace(w, product);
    matrix(link) = w;
    reunitarize(link);
  }
  at.output(0).at<Link>(at.x, at.mu) = link;
}

const Kernel projected_link_kernel{.name = "smearing: projection to SU(3)",
                                   .shader = "gauge/smeared_link.glsl",
                                   .on_host = projected_link_at,
                                   .domain = Kernel::Domain::links,
                                   .inputs = {{"links", full_links}, {"sum", full_links}},
                                   .outputs = {{"smeared", full_links}},
                                   .parameters = {{"staple_weight", 0.3},
                                                  {"link_weight", 0.7},
                                                  {"directions", 3},
                                                  {"most_sweeps", most_projection_sweeps}},
                                   .has_doubles = true};

void weigh_link_at(SiteCall& at) {
  const Complex weight =
      at.mu == time_direction ? 1 : Complex(at.parameter(2 * at.mu), at.parameter(2 * at.mu + 1));
  matrix(at.output(0), at.x, at.mu) = weight * matrix(at.input(0), at.x, at.mu);
}

const Kernel weigh_link_kernel{
    .name = "links with phases and weights",
    .shader = "gauge/weighted_link.glsl",
    .on_host = weigh_link_at,
    .domain = Kernel::Domain::links,
    .inputs = {{"links", two_row_links}},
    .outputs = {{"weighted", full_links}},
    .parameters =
        {{"x_re", 0.6}, {"x_im", 0.2}, {"y_re", -1}, {"y_im", 0.3}, {"z_re", 0}, {"z_im", 1}},
    .has_doubles = true};

class LinkSmearer {
 public:
  LinkSmearer(Field& links, const LinkSmearing& smearing)
      : links_(links), smearing_(smearing), sum_(make_like(links)) {}

  void step() {
    const bool is_hyp = smearing_.kind == LinkSmearing::Kind::hyp;
    const Decorated decorated = is_hyp ? hyp_links() : Decorated();
    for (const int k : across) add_staples(k, of(decorated, k), of(decorated, k));
    if (smearing_.kind == LinkSmearing::Kind::stout) {
      links_.backend().run(stout_link_kernel,
                           {{&links_, sum_.get()}, {&links_}, {smearing_.weights[0]}});
      has_sum_ = false;
    } else {
      project(0, links_);
    }
    links_.backend().finish();
  }

 private:
  /// By their number across; null for the links themselves.
  using Decorated = std::array<std::unique_ptr<Field>, dimensions>;
  static constexpr std::array across{1, 2, 3};

  const Field& of(const Decorated& fields, int k) const { return fields[k] ? *fields[k] : links_; }
  int directions() const { return smearing_.spatial ? 3 : 4; }

  /// The inner link k has staples only along k. The middle one has them along all but k.
  Decorated hyp_links() {
    Decorated inner;
    Decorated middle;
    for (const int k : across) {
      if (smearing_.spatial) break;
      add_staples(k, links_, links_);
      project(2, *(inner[k] = make_like(links_)));
    }
    for (const int k : across) {
      for (const int j : across) {
        if (j != k) add_staples(j, of(inner, j ^ k), of(inner, k));
      }
      project(1, *(middle[k] = make_like(links_)));
    }
    return middle;
  }

  void add_staples(int k, const Field& middle, const Field& sides) {
    const double keep = std::exchange(has_sum_, true) ? 1 : 0;
    add_staples_to(
        *sum_,
        {.across = k, .first = sides, .middle = middle, .last = sides, .directions = directions()},
        keep, *sum_);
  }

  /// Each level inwards has two staples fewer.
  void project(int level, Field& to) {
    const double alpha = smearing_.weights[level];
    const double staples = 2 * (directions() - 1 - level);
    links_.backend().run(projected_link_kernel, {{&links_, sum_.get()},
                                                 {&to},
                                                 {alpha / staples, 1 - alpha, 1.0 * directions(),
                                                  most_projection_sweeps}});
    has_sum_ = false;
  }

  Field& links_;
  const LinkSmearing& smearing_;
  std::unique_ptr<Field> sum_;
  bool has_sum_ = false;
};

}  // namespace

void smear_links(Field& links, const LinkSmearing& smearing) {
  if (smearing.is_none()) return;
  LinkSmearer smearer(links, smearing);
  Progress progress("smearing links");
  for (int step = 0; step < smearing.steps; ++step) {
    progress.update(1.0 * step / smearing.steps);
    smearer.step();
  }
}

void weigh_links(const Field& from, const std::array<Complex, 3>& weights, Field& to) {
  const auto [x, y, z] = weights;
  to.backend().run(weigh_link_kernel,
                   {{&from}, {&to}, {x.real(), x.imag(), y.real(), y.imag(), z.real(), z.imag()}});
}

Kernels smearing_kernels() {
  return {&staple_sum_kernel(), &stout_link_kernel, &projected_link_kernel, &weigh_link_kernel};
}

}  // namespace wcg
