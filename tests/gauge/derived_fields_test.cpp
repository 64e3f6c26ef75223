#include <gtest/gtest.h>

#include "fermion/fermion_operator.h"
#include "gauge/moving_links.h"
#include "support/contexts.h"
#include "support/problems.h"
#include "verify/verification.h"

namespace wcg {
namespace {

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
