#include "lattice/source.h"

#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

int parse_coordinate(std::string_view text) {
  return static_cast<int>(
      parse_integer(text, "a coordinate of the source", 0, std::numeric_limits<int>::max()));
}

void fill_with_noise(QuarkField& field, std::uint64_t seed) {
  parallel_for(field.geometry().volume(), [&](Index index) {
    const Site site = field.geometry().site(index);
    SiteRandom random(seed, RandomUse::noise, field.geometry().global(site).index);
    for (int n = 0; n < field.type().elements(); ++n) {
      for (Complex& value : std::span(field.at(site, n), field.type().components())) {
        value = random.gaussian();
      }
    }
  });
}

}  // namespace

Source Source::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  const bool has_position = colon != std::string_view::npos;
  const std::string word = lower_case(text.substr(0, colon));
  Source source;
  if (word == "point") {
    if (!has_position) return source;
    const auto pieces = split(text.substr(colon + 1), ",");
    if (pieces.size() != dimensions) {
      throw InputError("a point source is 'point' or 'point:x,y,z,t', not '{}'", text);
    }
    for (int mu = 0; mu < dimensions; ++mu) source.position[mu] = parse_coordinate(pieces[mu]);
  } else if (word == "wall" || word == "z2" || word == "z4") {
    source.kind = word == "wall" ? Kind::wall : word == "z2" ? Kind::z2 : Kind::z4;
    source.is_stochastic_wall = has_position && source.is_noise();
    if (has_position) source.position[time_direction] = parse_coordinate(text.substr(colon + 1));
  } else if (!has_position && word == "gaussian") {
    source.kind = Kind::gaussian;
  } else {
    source = {.kind = Kind::file, .path = std::string(text)};
  }
  return source;
}

void Source::require_inside(const Geometry& geometry) const {
  for (int mu = 0; mu < dimensions; ++mu) {
    if (position[mu] < 0 || position[mu] >= geometry.lattice()[mu]) {
      throw InputError("the source {} lies outside the {} lattice; coordinates count from 0",
                       to_string(*this), to_string(geometry.lattice()));
    }
  }
}

std::string to_string(const Source& source) {
  const Coordinates& x = source.position;
  switch (source.kind) {
    case Source::Kind::point:
      return fmt::format("point:{},{},{},{}", x[0], x[1], x[2], x[3]);
    case Source::Kind::wall:
      return fmt::format("wall:{}", x[time_direction]);
    case Source::Kind::z2:
    case Source::Kind::z4:
      return fmt::format("z{}{}", source.noise_order(),
                         source.is_stochastic_wall ? fmt::format(":{}", source.time()) : "");
    case Source::Kind::gaussian:
      return "gaussian";
    default:
      return source.path;
  }
}

QuarkField gaussian_vectors(const Geometry& geometry, const FieldType& like, std::uint64_t seed) {
  QuarkField field(geometry, like);
  fill_with_noise(field, seed);
  return field;
}

QuarkField make_source(const Source& source, const Geometry& geometry, int spins,
                       std::uint64_t seed, int count) {
  if (source.kind == Source::Kind::file || source.noise_order() > 0)
    throw Error("the source {} is not made here", to_string(source));
  source.require_inside(geometry);
  QuarkField field(geometry, spins, count);
  if (source.is_noise()) {
    fill_with_noise(field, seed);
    return field;
  }
  const bool wall = source.kind == Source::Kind::wall;
  Coordinates start = wall ? geometry.origin() : source.position;
  start[time_direction] = source.position[time_direction];
  const std::optional<Site> first = geometry.find(start);
  if (!first) return field;
  const Index end = first->index + (wall ? geometry.slice_volume() : 1);
  for (Index index = first->index; index < end; ++index) {
    for (int n = 0; n < count; ++n) {
      field.at(geometry.site(index), n / colours % spins, n % colours, n) = 1;
    }
  }
  return field;
}

}  // namespace wcg
