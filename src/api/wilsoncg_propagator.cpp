#include "api/wilsoncg_state.h"
#include "cpu/backend.h"
#include "measure/usual_mesons.h"

namespace wilsoncg {
namespace {

wcg::HadronCorrelators mesons_of(const detail::PropagatorState& propagator) {
  return detail::guarded([&] {
    if (!propagator.result.converged()) {
      throw wcg::NumericalError("the propagator did not converge: {}", propagator.result.failure());
    }
    wcg::cpu::Backend host(propagator.columns.geometry());
    return wcg::usual_mesons(host, propagator.columns, propagator.columns, propagator.source);
  });
}

}  // namespace

Result Propagator::result() const { return state().result; }

Quark Propagator::column(int spin, int colour) const {
  return detail::guarded([&] {
    const wcg::QuarkField& columns = state().columns;
    detail::require_index(spin, columns.spins(), "a spin");
    detail::require_index(colour, wcg::colours, "a colour");
    return Quark(detail::shared<detail::QuarkState>({columns.slice(wcg::colours * spin + colour)}));
  });
}

std::vector<double> Propagator::pion() const { return mesons_of(state()).at(wcg::Channel::pion); }

std::vector<double> Propagator::rho() const { return mesons_of(state()).at(wcg::Channel::rho); }

}  // namespace wilsoncg
