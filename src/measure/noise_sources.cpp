#include "measure/noise_sources.h"

#include "lattice/site_random.h"

namespace wcg {
namespace {

// Parameters of -1 stand for every time, spin or colour. Each source starts a block of four words.
void roots_of_unity_at(SiteCall& at) {
  constexpr std::array<Complex, 4> roots{1, {0, 1}, -1, {0, -1}};
  const auto order = static_cast<std::uint32_t>(at.parameter(0));
  const auto takes = [&](int parameter, int index) {
    return at.parameter(parameter) < 0 || at.parameter(parameter) == index;
  };
  const Site site = at.geometry().global(at.x);
  const bool is_filled =
      takes(1, site.x[time_direction]) &&
      (site.x[0] | site.x[1] | site.x[2]) % static_cast<int>(at.parameter(4)) == 0;
  const FieldType& type = at.call.outputs[0]->type();
  SiteRandom random(*at.call.random, site.index);
  for (int source = 0; source < type.sources; ++source) {
    Complex* const values = at.vector_out(0, source);
    for (int i = 0; i < type.components(); ++i) {
      const Complex root = is_filled ? roots[random.bits() % order * (4 / order)] : 0;
      values[i] = takes(2, i % type.spins) && takes(3, i / type.spins) ? root : 0;
    }
    if (is_filled && type.spins == 1) random.bits();
  }
}

Kernel roots_of_unity_kernel(const char* name, int spins, double order) {
  return {.name = name,
          .shader = "measure/roots_of_unity.glsl",
          .on_host = roots_of_unity_at,
          .domain = Kernel::Domain::sites,
          .inputs = {},
          .outputs = {{"noise", FieldType::vectors(spins, Subset::whole, Precision::double_, 2)}},
          .parameters = {{"order", order},
                         {"only_time", spins == 1 ? -1.0 : 1.0},
                         {"only_spin", spins == 1 ? -1.0 : 2.0},
                         {"only_colour", spins == 1 ? 1.0 : -1.0},
                         {"spacing", spins == 1 ? 2.0 : 1.0}},
          .is_random = true,
          .has_doubles = true};
}

// They differ only in what `verify` tries.
const Kernel z4_kernel = roots_of_unity_kernel("diluted Z4 noise", 4, 4);
const Kernel z2_kernel = roots_of_unity_kernel("diluted Z2 noise", 1, 2);

const Names diluted_indices{"time", "spin", "colour"};

}  // namespace

void fill_with_roots_of_unity(Field& vectors, const RandomStream& stream, const NoisePiece& piece) {
  const auto or_all = [](std::optional<int> index) { return 1.0 * index.value_or(-1); };
  vectors.backend().run(z4_kernel,
                        {.inputs = {},
                         .outputs = {&vectors},
                         .parameters = {1.0 * piece.order, or_all(piece.time), or_all(piece.spin),
                                        or_all(piece.colour), 1.0 * piece.spacing},
                         .random = stream});
}

Dilution Dilution::parse(std::string_view text) {
  std::array<bool, 3> given{};
  for (const std::string_view word : split(text, ",")) {
    const bool is_american = lower_case(trim(word)) == "color";
    given[index_of_name(is_american ? "colour" : word, diluted_indices, "`dilute`")] = true;
  }
  return {given[0], given[1], given[2]};
}

std::string to_string(const Dilution& dilution) {
  const std::array given{dilution.time, dilution.spin, dilution.colour};
  Names words;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i]) words.push_back(diluted_indices[i]);
  }
  return join(words, ",");
}

std::vector<NoisePiece> Dilution::pieces(const Source& noise, const Geometry& geometry,
                                         int spins) const {
  std::vector<NoisePiece> all{{noise.noise_order()}};
  if (noise.is_stochastic_wall) all[0].time = noise.time();
  const auto take_apart = [&](std::optional<int> NoisePiece::*index, int count) {
    for (const NoisePiece& whole : std::exchange(all, {})) {
      for (int i = 0; i < count; ++i) all.emplace_back(whole).*index = i;
    }
  };
  if (time && !noise.is_stochastic_wall)
    take_apart(&NoisePiece::time, geometry.lattice()[time_direction]);
  if (spin) take_apart(&NoisePiece::spin, spins);
  if (colour) take_apart(&NoisePiece::colour, colours);
  return all;
}

QuarkField make_noise(Backend& backend, const std::vector<NoisePiece>& pieces, int spins,
                      const RandomStream& stream, int count) {
  QuarkField noise(backend.geometry(), spins, count * static_cast<int>(pieces.size()));
  // Single precision holds roots of unity exactly.
  Halves resident(backend, FieldType::vectors(spins, Subset::whole,
                                              backend.nearest_to(Precision::single), count));
  for (int n = 0; n < std::ssize(pieces); ++n) {
    fill_with_roots_of_unity(resident, stream, pieces[n]);
    noise.assign(n * count, QuarkField::of(resident));
  }
  return noise;
}

Kernels noise_source_kernels() { return {&z2_kernel, &z4_kernel}; }

}  // namespace wcg
