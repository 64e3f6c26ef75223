#include "cpu/reference_operator.h"

#include "core/error.h"

namespace wcg::cpu {

ReferenceOperator reference_operator(ActionKind kind) {
  switch (kind) {
    case ActionKind::wilson:
      return {wilson_hopping, unit_diagonal, unit_diagonal};
    case ActionKind::clover:
      return {wilson_hopping, clover_diagonal, inverse_clover_diagonal};
    case ActionKind::twisted:
      return {wilson_hopping, twisted_diagonal, inverse_twisted_diagonal};
    case ActionKind::staggered:
      return {staggered_hopping, mass_diagonal, inverse_mass_diagonal};
    case ActionKind::hisq:
      return {hisq_hopping, mass_diagonal, inverse_mass_diagonal};
    case ActionKind::overlap:
    case ActionKind::mobius:
      break;
  }
  throw Error("an action has no reference operator");
}

}  // namespace wcg::cpu
