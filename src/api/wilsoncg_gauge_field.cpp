#include <algorithm>
#include <cmath>

#include "api/wilsoncg_state.h"
#include "core/log.h"
#include "io/gauge_file.h"
#include "io/output_rules.h"

namespace wilsoncg {
namespace {

constexpr wcg::Index numbers_per_link = std::tuple_size_v<wcg::Link>;

/// Holds the field that `make` returns.
template <typename Make>
GaugeField gauge_from(const Make& make) {
  return detail::guarded([&] { return detail::holding<GaugeField>(make()); });
}

}  // namespace

GaugeField GaugeField::load(const std::string& path, const std::optional<Extents>& lattice,
                            Checksum checksum) {
  return detail::guarded([&] {
    wcg::io::GaugeFile file = wcg::io::read_gauge(path, {lattice, checksum == Checksum::ignore});
    return detail::holding<GaugeField>(std::move(file.field), file.action);
  });
}

GaugeField GaugeField::unit(const Extents& lattice) {
  return gauge_from([&] { return wcg::GaugeField::unit(wcg::Geometry(lattice)); });
}

GaugeField GaugeField::random(const Extents& lattice, std::uint64_t seed) {
  return gauge_from([&] { return wcg::GaugeField::random(wcg::Geometry(lattice), seed); });
}

GaugeField GaugeField::from_links(const Extents& lattice, std::span<const Complex> links) {
  return gauge_from([&] {
    const wcg::Geometry geometry(lattice);
    const wcg::Index count = wcg::dimensions * geometry.volume();
    detail::require_count(links.size(), count * numbers_per_link, "a gauge field", geometry);
    wcg::GaugeField field(geometry);
    wcg::parallel_for(count, [&](wcg::Index i) {
      std::copy_n(&links[i * numbers_per_link], numbers_per_link, field.links()[i].begin());
    });
    const double defect = wcg::unitarity_defect(field);
    if (!std::isfinite(defect)) throw wcg::InputError("the links hold a NaN or an infinity");
    if (defect > 1e-3 && !wcg::has_open_boundary(field))
      wcg::log::warning(
          "these links are off unitarity by {:.2g}; only a solver can use them as they are",
          defect);
    return field;
  });
}

GaugeField GaugeField::tiled(const Extents& lattice) const {
  return gauge_from([&] {
    const wcg::GaugeField& field = *state().host();
    const int slices = field.geometry().extent(wcg::time_direction);
    if (lattice[wcg::time_direction] != slices && wcg::has_open_boundary(field)) {
      throw wcg::InputError("a field with an open boundary cannot be repeated in time; keep T = {}",
                            slices);
    }
    return field.tiled(wcg::Geometry(lattice));
  });
}

void GaugeField::save(const std::string& path, std::optional<Format> format) const {
  save(path, format, Overwrite::no);
}

void GaugeField::save(const std::string& path, std::optional<Format> format,
                      Overwrite overwrite) const {
  detail::guarded([&] {
    std::optional<wcg::io::GaugeFormat> given;
    if (format) given = detail::internal_choice<wcg::io::GaugeFormat>(*format, "a format");
    const wcg::io::GaugeFormat chosen = wcg::io::choose_format(path, given);
    if (overwrite != Overwrite::yes) {
      if (wcg::io::holds_gauge(path, *state().host(), chosen)) return;
      wcg::io::require_no_links_at(path, detail::overwrite_remedy);
    }
    wcg::io::write_gauge(path, *state().host(), chosen, {.action = state().action});
  });
}

Extents GaugeField::lattice() const { return state().geometry().extents(); }

double GaugeField::plaquette() const {
  return detail::guarded([&] { return wcg::plaquette(*state().host()).mean(); });
}

std::array<Complex, 9> GaugeField::link(const Site& site, int mu) const {
  detail::require_index(mu, wcg::dimensions, "a direction");
  return detail::guarded([&] {
    return state().host()->link(detail::site_inside(state().geometry(), site).index, mu);
  });
}

std::vector<Complex> GaugeField::links() const {
  return detail::guarded([&] {
    const std::span<const Complex> numbers = state().host()->values();
    return std::vector(numbers.begin(), numbers.end());
  });
}

void GaugeField::copy_to(std::span<Complex> links) const {
  detail::guarded([&] {
    const std::span<const Complex> numbers = state().host()->values();
    detail::require_count(links.size(), std::ssize(numbers), "a gauge field", state().geometry());
    std::ranges::copy(numbers, links.begin());
  });
}

}  // namespace wilsoncg
