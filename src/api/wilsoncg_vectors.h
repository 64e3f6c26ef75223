#pragma once

#include "api/wilsoncg_state.h"
#include "lattice/source.h"

// What Quark and Propagator share.
namespace wilsoncg::detail {

/// The order of the caller's arrays: at each site the spin, the source's spin, the colour and the
/// source's colour.
wcg::QuarkField from_array(const Extents& lattice, int spins, int sources,
                           std::span<const Complex> numbers);
void to_array(const QuarkState& vectors, std::span<Complex> numbers);

/// Each throws an Error unless its arguments fit.
void require_spins(int spins);
void require_alike(const QuarkState& vectors, const wcg::Geometry& geometry, int spins);

wcg::QuarkField source_vectors(const wcg::Source& source, const Extents& lattice, int spins);
wcg::QuarkField load_vectors(const std::string& path, const Extents& lattice, int spins,
                             int sources);
void save_vectors(const QuarkState& vectors, const std::string& path, Overwrite overwrite);
std::shared_ptr<const QuarkState> smeared_vectors(const QuarkState& vectors,
                                                  const GaugeField& gauge,
                                                  const Wuppertal& smearing,
                                                  const Options& options);

/// What work(place, its back end, a, b) returns. Light work is not worth a transfer, so it runs on
/// the device that made either one, or else on the host.
template <typename Work>
auto beside(const QuarkState& a, const QuarkState& b, const Work& work) {
  return guarded([&] {
    require_alike(b, a.geometry(), a.type().spins);
    const auto place = a.maker() ? a.maker() : b.maker() ? b.maker() : Place::host();
    const Turn turn(*place);
    return work(place, place->context().precise(a.geometry()), a.in(place), b.in(place));
  });
}

}  // namespace wilsoncg::detail
