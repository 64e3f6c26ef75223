#include "fermion/solve_options.h"

#include "core/log.h"

namespace wcg {
namespace {

void warn_without_light_quark(const FifthDimension& fifth) {
  const double height = (fifth.b - fifth.c) * fifth.m5;
  if (height < 2) return;
  log::warning(
      "(b - c) m5 is {:.3g}; from 2 on, smooth fields leave no light quark on the walls. `b` and "
      "`c` usually differ by 1",
      height);
}

}  // namespace

void SolveOptions::validate_method(const Action& action) const {
  if (method == Method::bicgstab && action.is_staggered()) {
    throw InputError("bicgstab is for Wilson types; staggered ones are positive, where cg is best");
  }
  if (method == Method::multigrid && !action.takes_kappa()) {
    throw InputError(
        "multigrid is for wilson, clover and twisted quarks, not {}; use `solver auto`",
        name(action.kind));
  }
  if (method && method != Method::cg && (!action.takes_kappa() || deflate > 0)) {
    throw InputError("{} works with cg only; leave out `solver {}`",
                     action.takes_kappa() ? "`deflate`" : "`action " + name(action.kind) + '`',
                     name(*method));
  }
  const bool may_use_multigrid = method.value_or(Method::multigrid) == Method::multigrid &&
                                 action.takes_kappa() && deflate.value_or(0) == 0;
  if (multigrid != multigrid::Options() && !may_use_multigrid) {
    throw InputError(
        "multigrid's options have no effect here: they need `solver multigrid` or auto, a Wilson "
        "type, and no `deflate`");
  }
}

void SolveOptions::validate(const Action& action) const {
  const bool wants_doubles = precision == Precision::double_;
  const bool compressed = links == LinkChoice::two_rows || links == LinkChoice::eight_reals;
  validate_method(action);
  if (action.is_domain_wall()) warn_without_light_quark(action.fifth);
  if (precision == Precision::half && action.is_overlap()) {
    log::info("half precision is too rough for the sign function; using single");
  }
  if (compressed && action.traits().smeared) {
    throw InputError("smeared links are not in SU(3), so {} needs `links 18`", name(action.kind));
  }
  if (compressed && !action.keeps_su3()) {
    throw InputError(
        "`theta` and `anisotropy` take the links out of SU(3), so they need `links 18`");
  }
  if (context.backend == BackendChoice::fragment && wants_doubles) {
    throw InputError("fragment shaders have no double precision; use `backend compute` or cpu");
  }
  if (context.backend == BackendChoice::cpu && (compressed || (precision && !wants_doubles))) {
    log::info("the cpu back end always uses double precision and links of 18 reals");
  }
}

ContextOptions SolveOptions::context_for(const Action& action) const {
  validate(action);
  ContextOptions chosen = context;
  chosen.slices = action.slices();
  if (chosen.backend == BackendChoice::automatic && precision == Precision::double_)
    chosen.backend = BackendChoice::compute;
  return chosen;
}

Context SolveOptions::open_context(const Action& action, const Communicator& ranks) const {
  return Context(context_for(action), ranks);
}

}  // namespace wcg
