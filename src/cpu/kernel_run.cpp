#include "cpu/backend.h"
#include "lattice/halo.h"

namespace wcg::cpu {

SumValues Backend::visit_sites(const Kernel& kernel, const Call& call,
                               std::optional<Parity> only) const {
  const bool each_link = kernel.domain == Kernel::Domain::links;
  const auto visit = [&](Index n) {
    SiteCall at{call, geometry_.site(geometry_.own_index(n)), each_link ? 0 : call.direction};
    if (!call.runs_on(at.x.parity()) || only.value_or(at.x.parity()) != at.x.parity())
      return at.sums;
    for (const int end = each_link ? dimensions : at.mu + 1; at.mu < end; ++at.mu)
      kernel.on_host(at);
    return at.sums;
  };
  const SumValues own = parallel_reduce(geometry_.own_volume(), visit, std::plus<>(), block_size_);
  for (Field* output : call.outputs) {
    output->part(Parity::even).note_change();
    if (!geometry_.is_split() || output->type().kind != Kind::links) continue;
    on_host(*output).refresh_ghosts(
        Halo::with_corners(geometry_), only,
        kernel.takes_one_direction() ? std::optional(call.direction) : std::nullopt);
  }
  return own;
}

Sums Backend::run(const Kernel& kernel, const Call& call) {
  for (std::size_t n = 0; n < call.inputs.size(); ++n) {
    for (const Parity parity : both_parities) {
      const HostField& input = on_host(call.inputs[n]->part(parity));
      if (kernel.inputs[n].read_at_neighbours && geometry_.is_split())
        input.refresh_ghosts(Halo::with_corners(geometry_), parity);
    }
  }
  for (Field* output : call.outputs) on_host(output->part(Parity::even));
  if (kernel.domain == Kernel::Domain::checkerboard) {
    for (const Parity parity : both_parities) visit_sites(kernel, call, parity);
    return {};
  }
  const SumValues own = visit_sites(kernel, call, {});
  return kernel.has_sums ? Sums({geometry_.ranks().sum(own)}) : Sums();
}

}  // namespace wcg::cpu
