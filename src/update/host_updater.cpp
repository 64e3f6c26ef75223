#include <utility>

#include "lattice/gauge_observables.h"
#include "update/local_updater.h"
#include "update/staples.h"
#include "update/su2.h"

namespace wcg::update {
namespace {

constexpr std::array<std::array<int, 2>, 3> subgroups{{{0, 1}, {1, 2}, {0, 2}}};

void rotate_rows(ColourMatrix& m, int i, int j, const Su2& g) {
  const Eigen::RowVector3cd upper = m.row(i);
  m.row(i) = g.a * upper + g.b * m.row(j);
  m.row(j) = std::conj(g.a) * m.row(j) - std::conj(g.b) * upper;
}

/// Cabibbo and Marinari's update. In each subgroup the link's plaquettes have the real trace
/// strength * Re v.a plus a constant, and choose(strength, v) gives the new v.
template <typename Choose>
void update_link(GaugeField& gauge, const Site& x, int mu, const Choose& choose) {
  Link& link = gauge.link(x.index, mu);
  ColourMatrix u = matrix(link);
  ColourMatrix loops = u * staple_sum(gauge, x, mu);
  for (const auto [i, j] : subgroups) {
    const Complex a = loops(i, i) + std::conj(loops(j, j));
    const Complex b = loops(i, j) - std::conj(loops(j, i));
    const double strength = std::sqrt(std::norm(a) + std::norm(b));
    const Su2 v = strength > 0 ? Su2{a / strength, b / strength} : Su2{};
    const Su2 g = choose(strength, v) * v.adjoint();
    rotate_rows(u, i, j, g);
    rotate_rows(loops, i, j, g);
  }
  matrix(link) = u;
  reunitarize(link);
}

class HostUpdater final : public LocalUpdater {
 public:
  explicit HostUpdater(const Geometry& geometry) : gauge_(geometry) {}

  Precision precision() const override { return Precision::double_; }
  void set_links(const GaugeField& gauge) override { gauge_ = gauge; }
  GaugeField links() const override { return gauge_; }

  void heat_bath(Parity parity, int mu, double beta, const RandomStream& stream) override {
    update_links(parity, mu, [&](const Site& x) {
      SiteRandom random(stream, gauge_.geometry().global(x).index);
      update_link(gauge_, x, mu, [&](double strength, const Su2& v) {
        return draw_su2(beta / colours * strength, random).value_or(v);
      });
    });
  }

  void overrelax(Parity parity, int mu) override {
    update_links(parity, mu, [&](const Site& x) {
      update_link(gauge_, x, mu, [](double /*strength*/, const Su2& v) { return v.adjoint(); });
    });
  }

  void measure_plaquette() override { plaquettes_.push_back(plaquette(gauge_).mean()); }
  std::vector<double> take_plaquettes() override { return std::exchange(plaquettes_, {}); }

 private:
  template <typename Change>
  void update_links(Parity parity, int mu, const Change& change) {
    parallel_for(gauge_.geometry().half_volume(), [&](Index half_index) {
      const Site x = gauge_.geometry().site(parity, half_index);
      if (gauge_.geometry().owns(x)) change(x);
    });
    gauge_.refresh_ghosts(parity, mu);
  }

  GaugeField gauge_;
  std::vector<double> plaquettes_;
};

}  // namespace

std::unique_ptr<LocalUpdater> make_host_updater(const Geometry& geometry) {
  return std::make_unique<HostUpdater>(geometry);
}

}  // namespace wcg::update
