#pragma once

#include "lattice/backend.h"
#include "lattice/source.h"

namespace wcg {

/// Z2 or Z4 noise, on all components or on some. The pieces of one stream add up to its whole.
struct NoisePiece {
  int order = 2;
  std::optional<int> time{};
  std::optional<int> spin{};
  std::optional<int> colour{};
  /// 2 keeps to the corners of the spatial cubes, as a staggered quark's taste needs.
  int spacing = 1;
};

/// Fills vectors from make_output(), each with its own numbers.
void fill_with_roots_of_unity(Field& vectors, const RandomStream& stream, const NoisePiece& piece);

/// The indices in which a noise vector is taken apart.
struct Dilution {
  bool time = false;
  bool spin = false;
  bool colour = false;

  /// Reads a list such as "time,spin".
  static Dilution parse(std::string_view text);
  /// With the colour fastest and the time slowest.
  std::vector<NoisePiece> pieces(const Source& noise, const Geometry& geometry, int spins) const;
  bool operator==(const Dilution&) const = default;
};

/// Such as "time,spin".
std::string to_string(const Dilution& dilution);

/// `count` vectors of a Z2 or Z4 source, made on the back end, for each of the pieces in turn.
QuarkField make_noise(Backend& backend, const std::vector<NoisePiece>& pieces, int spins,
                      const RandomStream& stream, int count = 1);

Kernels noise_source_kernels();

}  // namespace wcg
