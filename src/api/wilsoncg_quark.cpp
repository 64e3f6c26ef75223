#include "api/wilsoncg_state.h"
#include "io/output_rules.h"
#include "io/quark_file.h"

namespace wilsoncg {
namespace {

wcg::QuarkField zero_quark(const wcg::Geometry& geometry, int spins) {
  if (spins != 1 && spins != 4) {
    throw wcg::InputError("a quark has 4 spins, or 1 if it is staggered, not {}", spins);
  }
  return {geometry, spins};
}

wcg::Index component_count(const wcg::QuarkField& field) {
  return field.geometry().volume() * field.type().components();
}

template <typename Quarks>
auto& checked_component(Quarks& field, const Site& site, int spin, int colour) {
  detail::require_index(spin, field.spins(), "a spin");
  detail::require_index(colour, wcg::colours, "a colour");
  return field.at(detail::site_inside(field.geometry(), site), spin, colour);
}

/// Calls visit(component, its position in the user's array) for each one, in parallel.
template <typename Quarks, typename Visit>
void for_each_component(Quarks& field, const Visit& visit) {
  const int per_site = field.type().components();
  wcg::parallel_for(field.geometry().volume(), [&](wcg::Index index) {
    const wcg::Site site = field.geometry().site(index);
    for (int i = 0; i < per_site; ++i) {
      visit(field.at(site, i / wcg::colours, i % wcg::colours), index * per_site + i);
    }
  });
}

}  // namespace

Quark Quark::point(const Extents& lattice, int spins, const Site& site, int spin, int colour) {
  return detail::guarded([&] {
    wcg::QuarkField field = zero_quark(wcg::Geometry(lattice), spins);
    checked_component(field, site, spin, colour) = 1;
    return Quark(detail::shared<detail::QuarkState>({std::move(field)}));
  });
}

Quark Quark::from_components(const Extents& lattice, int spins,
                             std::span<const Complex> components) {
  return detail::guarded([&] {
    wcg::QuarkField field = zero_quark(wcg::Geometry(lattice), spins);
    if (std::ssize(components) != component_count(field)) {
      throw wcg::InputError("this quark on a {} lattice is {} complex numbers, not {}",
                            wcg::to_string(lattice), component_count(field), components.size());
    }
    for_each_component(field, [&](Complex& value, wcg::Index i) { value = components[i]; });
    return Quark(detail::shared<detail::QuarkState>({std::move(field)}));
  });
}

void Quark::save(const std::string& path) const { save(path, Overwrite::no); }

void Quark::save(const std::string& path, Overwrite overwrite) const {
  detail::guarded([&] {
    if (overwrite != Overwrite::yes) wcg::io::require_no_links_at(path, detail::overwrite_remedy);
    wcg::io::write_quarks(path, state().field, {});
  });
}

Extents Quark::lattice() const { return state().field.geometry().extents(); }

int Quark::spins() const { return state().field.spins(); }

double Quark::norm() const {
  return detail::guarded([&] { return state().field.norm(); });
}

Complex Quark::at(const Site& site, int spin, int colour) const {
  return checked_component(state().field, site, spin, colour);
}

std::vector<Complex> Quark::components() const {
  return detail::guarded([&] {
    std::vector<Complex> values(component_count(state().field));
    for_each_component(state().field, [&](Complex value, wcg::Index i) { values[i] = value; });
    return values;
  });
}

}  // namespace wilsoncg
