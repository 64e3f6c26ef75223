// The Moebius operator as its definition reads, which shares no polynomial with the solver's.

#include "fermion/whole_operator.h"
#include "lattice/gamma.h"
#include "verify/verification.h"

namespace wcg {
namespace {

/// x psi_s + y (P- psi_(s + 1) + P+ psi_(s - 1)), with minus the mass around the ends. `step` is 1,
/// or -1 for the adjoint.
QuarkField with_neighbours(const QuarkField& psi, double x, double y, double mass, int step) {
  const int ls = psi.type().slices;
  const SpinMatrix plus = (SpinMatrix::Identity() + gamma5()) / 2;
  const SpinMatrix minus = SpinMatrix::Identity() - plus;
  QuarkField sum(psi.geometry(), psi.type());
  parallel_for(psi.geometry().volume(), [&](Index index) {
    const Site site = psi.geometry().site(index);
    const auto slice = [&](int s) -> Spinor {
      return (s < 0 || s == ls ? -mass : 1) * Eigen::Map<const Spinor>(psi.at(site, (s + ls) % ls));
    };
    for (int s = 0; s < ls; ++s)
      Eigen::Map<Spinor>(sum.at(site, s)) =
          x * slice(s) + y * (minus * slice(s + step) + plus * slice(s - step));
  });
  return sum;
}

/// D = D_W (b + c T) + 1 - T, for the operator `wilson` = 1 - H / 2 = D_W - (3 - m5).
QuarkField by_definition(const FermionOperator& wilson, const Action& action, const QuarkField& psi,
                         bool adjoint) {
  const auto [m5, ls, b, c] = action.fifth;
  const auto times_wilson = [&](const QuarkField& vector) {
    QuarkField slices(vector.geometry(), vector.spins(), vector.type().slices);
    copy(vector, slices);
    QuarkField image(vector.geometry(), vector.type());
    copy(wilson.times(slices, adjoint), image);
    return image;
  };
  const int step = adjoint ? -1 : 1;
  QuarkField sum = adjoint ? with_neighbours(times_wilson(psi), b, c, action.mass, step)
                           : times_wilson(with_neighbours(psi, b, c, action.mass, step));
  sum += with_neighbours(psi, (3 - m5) * b + 1, (3 - m5) * c - 1, action.mass, step);
  return sum;
}

}  // namespace

void Verification::check_domain_wall(const Quarks& quarks, const Storage& storage) {
  const Action& action = quarks.action;
  const QuarkField psi = noise(action);
  const FermionOperator dirac = quarks.on(backend_, storage);
  const FermionOperator wilson = quarks.on(*reference_).kernel();
  WholeOperator whole(dirac);
  const auto in = whole.make_vector();
  const auto out = whole.make_vector();
  copy(psi, *in);
  const QuarkField expected = by_definition(wilson, action, psi, false);
  whole.apply(*in, {.result = out.get()});
  record(quarks, "definition", storage, relative_difference(QuarkField::of(*out), expected));
  whole.apply_adjoint(*in, {.result = out.get()});
  record(quarks, "definition's adjoint", storage,
         relative_difference(QuarkField::of(*out), by_definition(wilson, action, psi, true)));

  const auto [m5, ls, b, c] = action.fifth;
  const QuarkField chi = with_neighbours(psi, b * (4 - m5) + 1, c * (4 - m5) - 1, action.mass, 1);
  record(quarks, "inverse in the fifth dimension", storage,
         relative_difference(dirac.times(chi), expected));
}

}  // namespace wcg
