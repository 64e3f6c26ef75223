#include "gauge/link_map.h"

#include <gtest/gtest.h>

#include "fermion/fermion_operator.h"
#include "gauge/moving_links.h"
#include "gauge/su3.h"
#include "lattice/lattice_sums.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "verify/verification.h"

namespace wcg {
namespace {

// The action is that of the plaquettes of twice smeared links, plus a quark bilinear on them.
class SmearedAction {
 public:
  explicit SmearedAction(Backend& backend) : backend_(backend) {
    for (auto& level : links_) level = backend.make_field(moving_link_type(backend));
    const Precision precision = links_[0]->type().precision();
    dirac_.emplace(std::make_shared<ResidentLinks>(backend, precision, links_[2]),
                   Action{.kappa = 0.5}, backend, links_[2]->type().storage);
    quarks_.emplace(backend, dirac_->vectors(Subset::whole));
    copy(test::noise(4), *quarks_);
  }

  double at(const GaugeField& gauge) {
    copy(gauge, *links_[0]);
    for (const int n : {0, 1}) stout_.forward(*links_[n], *links_[n + 1]);
    const auto hopped = dirac_->make_vector(Subset::even);
    const Sums bilinear =
        dirac_->apply({Stencil::Form::multiply, &quarks_->part(Parity::odd)},
                      {.result = hopped.get(), .dot_with = &quarks_->part(Parity::even)});
    return 20 * plaquette_action(*links_[2]).values().numbers()[0] + bilinear.values().dot.real();
  }

  /// On the links of the last at().
  HostField derivative() {
    const auto zero = [&] {
      auto sum = backend_.make_field(FieldType::algebra(links_[0]->type().precision()));
      copy(HostField(backend_.geometry(), FieldType::algebra()), *sum);
      return sum;
    };
    auto sum = zero();
    add_plaquette_derivative(*sum, 20, *links_[2]);
    dirac_->add_derivative(*sum, 1, Parity::even, quarks_->part(Parity::even),
                           quarks_->part(Parity::odd));
    for (const int n : {1, 0}) {
      const auto by_mapped = std::exchange(sum, zero());
      stout_.pull_back(*links_[n], *by_mapped, *sum);
    }
    HostField fetched(backend_.geometry(), FieldType::algebra());
    copy(*sum, fetched);
    return fetched;
  }

 private:
  Backend& backend_;
  Stout stout_{0.15};
  std::array<std::shared_ptr<Field>, 3> links_;
  std::optional<FermionOperator> dirac_;
  std::optional<Halves> quarks_;
};

TEST(Stout, PullsBackTheDerivativeThatAFiniteDifferenceGives) {
  const Geometry& geometry = test::small_lattice;
  const auto gauge = test::smooth_gauge();
  const HostField direction = random_field(geometry, FieldType::algebra(), 3);
  SmearedAction host(test::host_context().backend(geometry));
  const auto moved = [&](double time) {
    GaugeField links = *gauge;
    for (Index i = 0; i < std::ssize(links.links()); ++i) {
      auto u = matrix(links.links()[i]);
      u = exponential(time * algebra_matrix(direction.values<AlgebraElement>()[i])) * u;
    }
    return links;
  };
  constexpr double h = 1e-5;
  const double rate = (host.at(moved(h)) - host.at(moved(-h))) / (2 * h);
  ASSERT_GT(std::abs(rate), 10);

  for (Context& context : test::all_contexts()) {
    SmearedAction action(context.backend(geometry));
    action.at(*gauge);
    const HostField derivative = action.derivative();
    const double product = over_links(geometry).sum([&](Index i) {
      const auto element = [i](const HostField& field) {
        return algebra_matrix(field.values<AlgebraElement>()[i]);
      };
      return (element(derivative).adjoint() * element(direction)).trace().real();
    });
    EXPECT_NEAR(product / rate, 1, context.device() ? 1e-4 : 1e-7) << context.name();
  }
}

TEST(DerivedFields, FollowTheirLinksAsThoseChange) {
  for (Context& context : test::all_contexts().first(2)) {
    Backend& backend = context.backend(test::small_lattice);
    const std::shared_ptr<Field> links = backend.make_field(moving_link_type(backend));
    const Precision precision = links->type().precision();
    const auto resident = std::make_shared<ResidentLinks>(backend, precision, links);
    for (const ActionKind kind : {ActionKind::clover, ActionKind::hisq}) {
      const Action action = sample_action(kind);
      const FermionOperator dirac(resident, action, backend, {precision});
      const QuarkField x = test::noise(action.spins());
      for (const auto& gauge : {test::random_gauge(), test::smooth_gauge()}) {
        copy(*gauge, *links);
        const QuarkField expected =
            FermionOperator::on(context.host(test::small_lattice), gauge, action).times(x);
        EXPECT_LT(relative_difference(dirac.times(x), expected), 3e-6)
            << context.name() << ' ' << name(kind);
      }
    }
  }
}

}  // namespace
}  // namespace wcg
