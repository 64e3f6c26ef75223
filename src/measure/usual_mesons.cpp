#include "measure/usual_mesons.h"

#include "measure/mesons.h"

namespace wcg {

HadronCorrelators usual_mesons(Backend& backend, const Field& quark, const Field& antiquark,
                               const Coordinates& origin) {
  const Extents& lattice = quark.geometry().lattice();
  HadronCorrelators mesons;
  const auto add = [&](Channel channel, double weight, const ComplexCorrelator& trace) {
    mesons[channel].resize(trace.size());
    for (std::size_t t = 0; t < trace.size(); ++t) mesons[channel][t] += weight * trace[t].real();
  };
  const SpinMatrix one = SpinMatrix::Identity();
  if (quark.type().spins == 1) {
    // The rho's signs are those of the largest momenta.
    MesonTraces traces(
        backend, quark, antiquark, origin,
        {{}, {lattice[0] / 2, 0, 0}, {0, lattice[1] / 2, 0}, {0, 0, lattice[2] / 2}});
    add(Channel::pion, 1, traces.of_vectors());
    for (const int n : {1, 2, 3}) add(Channel::rho, 1.0 / 3, traces.of_vectors(one, n));
    return mesons;
  }
  MesonTraces traces(backend, quark, antiquark, origin);
  add(Channel::pion, 1, traces.of_propagators(one, one));
  add(Channel::scalar, -1, traces.of_propagators(gamma5(), gamma5()));
  add(Channel::a4_pion, -1, traces.of_propagators(gamma(time_direction), one));
  for (int i = 0; i < time_direction; ++i) {
    add(Channel::rho, 1.0 / 3, traces.of_propagators(gamma5() * gamma(i), gamma5() * gamma(i)));
    add(Channel::axial, -1.0 / 3, traces.of_propagators(gamma(i), gamma(i)));
  }
  return mesons;
}

}  // namespace wcg
