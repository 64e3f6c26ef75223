#include "measure/wuppertal.h"

#include <algorithm>
#include <utility>

#include "lattice/eigen_views.h"

namespace wcg {
namespace {

constexpr int spatial_neighbours = 6;

/// Smears one time slice at a time, which stays in the cache for all of its steps.
class SliceSmearer {
 public:
  SliceSmearer(QuarkField& quarks, const GaugeField& gauge, double alpha)
      : quarks_(quarks),
        gauge_(gauge),
        alpha_(alpha),
        sites_(gauge.geometry().slice_volume()),
        vectors_(quarks.spins() * quarks.sources()),
        hops_(sites_),
        values_(sites_ * vectors_),
        spare_(sites_ * vectors_) {}

  /// `steps` must be 1 if space is cut, since each uses up the ghosts.
  void smear(int t, int steps) {
    for_each_value(t, [](const Complex& in_field, Complex& in_slice) { in_slice = in_field; });
    const auto is_zero = [](const Colours& vector) { return vector == Colours{}; };
    if (std::ranges::all_of(values_.span(), is_zero)) return;
    find_hops(t);
    for (int i = 0; i < steps; ++i) step();
    for_each_value(t, [](Complex& in_field, const Complex& in_slice) { in_field = in_slice; });
  }

 private:
  using Colours = std::array<Complex, colours>;

  struct Hop {
    /// Within the slice.
    Index neighbour;
    /// Carries a quark here from there, and includes its weight.
    Link link;
  };

  template <typename Copy>
  void for_each_value(int t, const Copy& copy) {
    parallel_for(sites_, [&](Index i) {
      const Site site = gauge_.geometry().site(t * sites_ + i);
      for (int n = 0; n < vectors_; ++n) {
        for (int c = 0; c < colours; ++c) {
          copy(quarks_.at(site, n % quarks_.spins(), c, n / quarks_.spins()),
               values_[i * vectors_ + n][c]);
        }
      }
    });
  }

  void find_hops(int t) {
    const Geometry& geometry = gauge_.geometry();
    const int length = smearing_reach(quarks_.spins());
    parallel_for(sites_, [&](Index i) {
      for (int n = 0; n < spatial_neighbours; ++n) {
        const int mu = n / 2;
        const bool forward = n % 2 == 0;
        Site site = geometry.site(t * sites_ + i);
        ColourMatrix path = alpha_ / (1 + spatial_neighbours * alpha_) * ColourMatrix::Identity();
        for (int k = 0; k < length; ++k) {
          const Site next = geometry.neighbour(site, mu, forward ? 1 : -1);
          const ColourMatrix u = matrix(gauge_.link((forward ? site : next).index, mu));
          path *= forward ? u : ColourMatrix(u.adjoint());
          site = next;
        }
        hops_[i][n].neighbour = site.index - t * sites_;
        matrix(hops_[i][n].link) = path;
      }
    });
  }

  void step() {
    const double own_weight = 1 / (1 + spatial_neighbours * alpha_);
    parallel_for(sites_, [&](Index i) {
      for (int n = 0; n < vectors_; ++n) {
        const auto psi = [&](Index site) {
          return ColourVector::Map(values_[site * vectors_ + n].data());
        };
        ColourVector sum = own_weight * psi(i);
        for (const Hop& hop : hops_[i]) sum += matrix(hop.link).lazyProduct(psi(hop.neighbour));
        ColourVector::Map(spare_[i * vectors_ + n].data()) = sum;
      }
    });
    std::swap(values_, spare_);
  }

  QuarkField& quarks_;
  const GaugeField& gauge_;
  double alpha_;
  Index sites_;
  /// Colour vectors at each site.
  int vectors_;
  HostArray<std::array<Hop, spatial_neighbours>> hops_;
  HostArray<Colours> values_;
  HostArray<Colours> spare_;
};

}  // namespace

void smear_wuppertal(QuarkField& quarks, const GaugeField& gauge, int steps, double alpha) {
  if (steps == 0) return;
  SliceSmearer smearer(quarks, gauge, alpha);
  const Geometry& geometry = gauge.geometry();
  const bool space_is_cut = geometry.ranks().size() > geometry.grid()[time_direction];
  const int steps_at_once = space_is_cut ? 1 : steps;
  for (int done = 0; done < steps; done += steps_at_once) {
    if (space_is_cut) quarks.refresh_ghosts(smearing_reach(quarks.spins()));
    for (int t = 0; t < geometry.block()[time_direction]; ++t) smearer.smear(t, steps_at_once);
  }
}

}  // namespace wcg
