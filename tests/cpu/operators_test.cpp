#include <gtest/gtest.h>

#include "cpu/backend.h"
#include "support/checks.h"
#include "support/problems.h"
#include "verify/verification.h"

namespace wcg {
namespace {

TEST(CpuOperators, EveryInstructionSetMatchesThePlainFormula) {
  const Geometry geometry({6, 4, 2, 10});
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::staggered, ActionKind::hisq}) {
    const Quarks data = Quarks{test::random_gauge(geometry), sample_action(kind)};
    for (const cpu::HoppingCode kernels : cpu::available_codes()) {
      SCOPED_TRACE(name(kernels));
      cpu::Backend backend(geometry, kernels);
      Verification verification(backend, 1);
      verification.check_operator(data, {});
      test::expect_all_passed(verification.checks());
    }
  }
}

Quarks sample_operator(ActionKind kind, std::uint64_t seed) {
  auto gauge = std::make_shared<GaugeField>(GaugeField::random(Geometry({6, 4, 2, 10}), seed));
  return with_single_links(Quarks{gauge, sample_action(kind)});
}

TEST(CpuOperators, LinksKeptInSinglePrecisionMatchThePlainFormula) {
  const Storage single_links{Precision::double_, 18, true};
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::staggered}) {
    const Quarks data = sample_operator(kind, 1);
    for (const cpu::HoppingCode kernels : cpu::available_codes()) {
      SCOPED_TRACE(name(kernels));
      cpu::Backend backend(data.gauge->geometry(), kernels);
      sample_operator(kind, 2).on(backend, single_links).hopping_terms();
      Verification verification(backend, 1);
      verification.check_operator(data, single_links);
      test::expect_all_passed(verification.checks());
    }
  }
}

TEST(CpuOperators, PlainFormulasHaveTheirSymmetriesAndPlaneWaves) {
  // An extent of 2 makes the three-step hops wrap more than once.
  for (const Extents& extents : {Extents{4, 2, 6, 4}, Extents{2, 4, 4, 2}}) {
    const Geometry geometry(extents);
    cpu::Backend backend(geometry, cpu::HoppingCode::reference);
    Verification verification(backend, 1);
    for (const ActionTraits& traits : all_actions()) {
      verification.check_symmetries(
          Quarks{test::random_gauge(geometry), sample_action(traits.kind)}, {});
    }
    test::expect_all_passed(verification.checks());
  }
}

TEST(CpuOperators, InverseDiagonalUndoesTheDiagonal) {
  const Geometry geometry({2, 2, 2, 4});
  cpu::Backend backend(geometry);
  for (const ActionTraits& traits : all_actions()) {
    const Quarks data = Quarks{test::random_gauge(geometry), sample_action(traits.kind)};
    const QuarkField x = test::noise(traits.spins, 1, 1, geometry);
    const QuarkField b = data.on(backend, {}).times(x);
    QuarkField solved(geometry, traits.spins);
    for (const Parity parity : both_parities) {
      data.on(backend).apply({Stencil::Form::solve, &x.half(opposite(parity)), &b.half(parity)},
                             {.result = &solved.half(parity)});
    }
    EXPECT_LT(relative_difference(solved, x), 1e-13) << traits.name;
  }
}

// In openQCD it is 1 on the two boundary slices, and between them it has all its leaves.
TEST(CpuOperators, TheCloverTermOfAnOpenBoundaryIsThatOfOpenqcd) {
  const auto periodic = test::random_gauge();
  const Action action = sample_action(ActionKind::clover);
  cpu::Backend backend(periodic->geometry());
  const FermionOperator whole = FermionOperator::on(backend, periodic, action);
  const FermionOperator open =
      FermionOperator::on(backend, std::make_shared<GaugeField>(test::opened(*periodic)), action);
  const HermitianBlock unit{1, 1, 1, 1, 1, 1};
  for (Index index = 0; index < 2 * periodic->geometry().volume(); ++index) {
    const Site x = periodic->geometry().site(index / 2);
    const auto inverse = [&](const FermionOperator& dirac) {
      return on_host(dirac.clover_inverse(x.parity()))
          .at<HermitianBlock>(x, static_cast<int>(index % 2));
    };
    const int t = x.x[time_direction];
    ASSERT_EQ(inverse(open), t == 0 || t == 7 ? unit : inverse(whole)) << index;
  }
}

}  // namespace
}  // namespace wcg
