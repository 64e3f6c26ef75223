#include "cpu/backend.h"
#include "lattice/halo.h"

namespace wcg::cpu {
namespace {

/// Over the own sites of `only` that parity, or of all that the call runs on.
SumValues visit_sites(const Geometry& geometry, const Kernel& kernel, const Call& call,
                      std::optional<Parity> only) {
  const bool each_link = kernel.domain == Kernel::Domain::links;
  const auto visit = [&](Index n) {
    SiteCall at{call, geometry.site(geometry.own_index(n)), each_link ? 0 : call.direction};
    if (!call.runs_on(at.x.parity()) || only.value_or(at.x.parity()) != at.x.parity())
      return at.sums;
    for (const int end = each_link ? dimensions : at.mu + 1; at.mu < end; ++at.mu)
      kernel.on_host(at);
    return at.sums;
  };
  const SumValues own = parallel_sum(geometry.own_volume(), visit);
  for (Field* output : call.outputs) {
    output->note_change();
    if (!geometry.is_split() || output->type().kind != Kind::links) continue;
    on_host(*output).refresh_ghosts(
        Halo::with_corners(geometry), only,
        kernel.takes_one_direction() ? std::optional(call.direction) : std::nullopt);
  }
  return own;
}

}  // namespace

Sums Backend::run(const Kernel& kernel, const Call& call) {
  for (std::size_t n = 0; n < call.inputs.size(); ++n) {
    const HostField& input = on_host(*call.inputs[n]);
    if (kernel.inputs[n].read_at_neighbours && geometry_.is_split()) {
      input.refresh_ghosts(Halo::with_corners(geometry_));
    }
  }
  for (Field* output : call.outputs) on_host(*output);
  if (kernel.domain == Kernel::Domain::checkerboard) {
    for (const Parity parity : both_parities) visit_sites(geometry_, kernel, call, parity);
    return {};
  }
  const SumValues own = visit_sites(geometry_, kernel, call, {});
  return kernel.has_sums ? Sums({geometry_.ranks().sum(own)}) : Sums();
}

}  // namespace wcg::cpu
