#include "api/wilsoncg_vectors.h"

#include "io/output_rules.h"
#include "io/quark_file.h"
#include "measure/wuppertal.h"

namespace wilsoncg::detail {
namespace {

/// Calls visit(component, its position in the caller's array) for each one, in parallel.
template <typename Quarks, typename Visit>
void for_each_component(Quarks& field, std::size_t given, const Visit& visit) {
  const wcg::Geometry& geometry = field.geometry();
  const int per_site = field.type().components() * field.sources();
  require_count(given, geometry.volume() * per_site,
                field.sources() == 1 ? "this quark" : "this propagator", geometry);
  const int source_colours = field.sources() == 1 ? 1 : wcg::colours;
  wcg::parallel_for(geometry.volume(), [&](wcg::Index index) {
    const wcg::Site site = geometry.site(index);
    wcg::Index place = index * per_site;
    for (int spin = 0; spin < field.spins(); ++spin) {
      for (int first = 0; first < field.sources(); first += source_colours) {
        for (int colour = 0; colour < wcg::colours; ++colour) {
          for (int n = 0; n < source_colours; ++n)
            visit(field.at(site, spin, colour, first + n), place++);
        }
      }
    }
  });
}

}  // namespace

wcg::QuarkField from_array(const Extents& lattice, int spins, int sources,
                           std::span<const Complex> numbers) {
  require_spins(spins);
  wcg::QuarkField field(wcg::Geometry(lattice), spins, sources);
  for_each_component(field, numbers.size(),
                     [&](Complex& value, wcg::Index i) { value = numbers[i]; });
  return field;
}

void to_array(const QuarkState& vectors, std::span<Complex> numbers) {
  for_each_component(*vectors.host(), numbers.size(),
                     [&](Complex value, wcg::Index i) { numbers[i] = value; });
}

void require_spins(int spins) {
  if (spins != 1 && spins != 4)
    throw wcg::InputError("a quark has 4 spins, or 1 if it is staggered, not {}", spins);
}

void require_alike(const QuarkState& vectors, const wcg::Geometry& geometry, int spins) {
  if (vectors.geometry() == geometry && vectors.type().spins == spins) return;
  throw wcg::InputError("a quark with {} spins on a {} lattice does not go with {} spins on {}",
                        vectors.type().spins, wcg::to_string(vectors.geometry().extents()), spins,
                        wcg::to_string(geometry.extents()));
}

wcg::QuarkField source_vectors(const wcg::Source& source, const Extents& lattice, int spins) {
  require_spins(spins);
  const wcg::Geometry geometry(lattice);
  source.require_inside(geometry);
  return make_source(source, geometry, spins, 0, spins * wcg::colours);
}

wcg::QuarkField load_vectors(const std::string& path, const Extents& lattice, int spins,
                             int sources) {
  require_spins(spins);
  wcg::QuarkField field = wcg::io::read_quarks(path, wcg::Geometry(lattice), spins);
  if (field.sources() == sources) return field;
  throw wcg::InputError("'{}' holds {} vectors, not {}", path, field.sources(), sources);
}

void save_vectors(const QuarkState& vectors, const std::string& path, Overwrite overwrite) {
  if (overwrite != Overwrite::yes) wcg::io::require_no_links_at(path, overwrite_remedy);
  wcg::io::write_quarks(path, *vectors.host(), {});
}

std::shared_ptr<const QuarkState> smeared_vectors(const QuarkState& vectors,
                                                  const GaugeField& gauge,
                                                  const Wuppertal& smearing,
                                                  const Options& options) {
  const int spins = vectors.type().spins;
  require_alike(vectors, gauge.state().geometry(), spins);
  const auto [x, y, z] = smearing.momentum;
  if (smearing.steps < 0 || smearing.alpha <= 0 || !std::isfinite(smearing.alpha + x + y + z))
    throw wcg::InputError(
        "a smearing needs 0 steps or more, a positive alpha and a finite momentum");
  const auto place = Place::open(options.state().solve.context);
  const Turn turn(*place);
  auto smeared = vectors.copy_in(place);
  const auto host_links = smeared->is_on_host() ? gauge.state().copy_in(place) : nullptr;
  smear_wuppertal(*smeared, host_links ? *host_links : gauge.state().in(place),
                  {smearing.steps, smearing.alpha, smearing.momentum, wcg::smearing_reach(spins)});
  return std::make_shared<const QuarkState>(place, std::move(smeared));
}

}  // namespace wilsoncg::detail
