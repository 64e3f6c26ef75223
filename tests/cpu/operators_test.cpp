#include <gtest/gtest.h>

#include "cpu/backend.h"
#include "cpu/prepare.h"
#include "measure/verification.h"
#include "solvers/full_operator.h"
#include "support/checks.h"
#include "support/problems.h"

namespace wcg {
namespace {

TEST(CpuOperators, EveryInstructionSetMatchesThePlainFormula) {
  const Geometry geometry({6, 4, 2, 10});
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::staggered, ActionKind::hisq}) {
    const DiracData data = cpu::prepare(test::random_gauge(geometry), sample_action(kind));
    for (const cpu::Kernels kernels : cpu::available_kernels()) {
      SCOPED_TRACE(name(kernels));
      cpu::Backend backend(geometry, kernels);
      Verification verification(backend, 1);
      verification.check_operator(data, {});
      test::expect_all_passed(verification.checks());
    }
  }
}

DiracData sample_operator(ActionKind kind, std::uint64_t seed) {
  auto gauge = std::make_shared<GaugeField>(GaugeField::random(Geometry({6, 4, 2, 10}), seed));
  return with_single_links(cpu::prepare(gauge, sample_action(kind)));
}

TEST(CpuOperators, LinksKeptInSinglePrecisionMatchThePlainFormula) {
  const Storage single_links{Precision::double_, 18, true};
  for (const ActionKind kind : {ActionKind::wilson, ActionKind::staggered}) {
    const DiracData data = sample_operator(kind, 1);
    for (const cpu::Kernels kernels : cpu::available_kernels()) {
      SCOPED_TRACE(name(kernels));
      cpu::Backend backend(data.geometry(), kernels);
      const auto on_another_field = backend.make_dirac(sample_operator(kind, 2), single_links, 1);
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
    cpu::Backend backend(geometry, cpu::Kernels::reference);
    Verification verification(backend, 1);
    for (const ActionTraits& traits : all_actions()) {
      verification.check_symmetries(
          cpu::prepare(test::random_gauge(geometry), sample_action(traits.kind)), {});
    }
    test::expect_all_passed(verification.checks());
  }
}

TEST(CpuOperators, InverseDiagonalUndoesTheDiagonal) {
  const Geometry geometry({2, 2, 2, 4});
  cpu::Backend backend(geometry);
  for (const ActionTraits& traits : all_actions()) {
    const DiracData data = cpu::prepare(test::random_gauge(geometry), sample_action(traits.kind));
    const QuarkField x = test::noise(traits.spins, 1, 1, geometry);
    const QuarkField b = apply_dirac(backend, data, {}, x);
    QuarkField solved(geometry, traits.spins);
    for (const Parity parity : both_parities) {
      backend.make_dirac(data, {}, 1)
          ->apply({Stencil::Form::solve, parity, &x.half(opposite(parity)), &b.half(parity)},
                  {.result = &solved.half(parity)});
    }
    EXPECT_LT(relative_difference(solved, x), 1e-13) << traits.name;
  }
}

// In openQCD it is 1 on the two boundary slices, and between them it has all its leaves.
TEST(CpuOperators, TheCloverTermOfAnOpenBoundaryIsThatOfOpenqcd) {
  const auto periodic = test::random_gauge();
  const Action action = sample_action(ActionKind::clover);
  const DiracData whole = cpu::prepare(periodic, action);
  const DiracData open =
      cpu::prepare(std::make_shared<GaugeField>(test::opened(*periodic)), action);
  HermitianBlocks unit{};
  for (auto& block : unit) std::fill_n(block.begin(), 6, 1);
  for (Index index = 0; index < periodic->geometry().volume(); ++index) {
    const Site x = periodic->geometry().site(index);
    const auto term = [&](const DiracData& data) {
      return data.clover[static_cast<int>(x.parity())]->term[x.half_index()];
    };
    const int t = x.x[time_direction];
    ASSERT_EQ(term(open), t == 0 || t == 7 ? unit : term(whole)) << index;
  }
}

}  // namespace
}  // namespace wcg
