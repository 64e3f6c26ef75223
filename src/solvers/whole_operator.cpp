#include "solvers/whole_operator.h"

#include <algorithm>

namespace wcg {

std::unique_ptr<Field> upload_whole(Backend& backend, const QuarkField& quarks, Precision precision,
                                    int source) {
  HostField joined(quarks.geometry(), whole_shape(quarks.spins(), precision));
  for (const Parity parity : both_parities) {
    std::copy_n(quarks.half(parity).site(0, source), joined.values().size() / 2,
                joined.site(0, static_cast<int>(parity)));
  }
  auto whole = backend.make_field(whole_shape(quarks.spins(), precision));
  backend.upload(joined, *whole);
  return whole;
}

QuarkField download_whole(Backend& backend, const Field& whole) {
  HostField joined(backend.geometry(), whole.shape());
  backend.download(whole, joined);
  QuarkField quarks(backend.geometry(), whole.shape().spins);
  for (const Parity parity : both_parities) {
    std::copy_n(joined.site(0, static_cast<int>(parity)), joined.values().size() / 2,
                quarks.half(parity).site(0));
  }
  return quarks;
}

WholeOperator::WholeOperator(Backend& backend, const DiracData& data, const Storage& storage)
    : dirac_(backend.make_dirac(data, storage, 2)),
      shape_(whole_shape(data.action.spins(), storage.precision)),
      flops_(static_cast<double>(backend.geometry().lattice_volume() *
                                 (data.action.stencil_flops() + 4 * shape_.components()))) {}

}  // namespace wcg
