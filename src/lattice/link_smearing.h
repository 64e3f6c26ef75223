#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/names.h"

namespace wcg {

/// How links are smeared; docs/smearing.md has the formulas. By default they are not.
struct LinkSmearing {
  enum class Kind { stout, ape, hyp };

  Kind kind = Kind::stout;
  /// Stout's rho, APE's alpha, or HYP's alphas from the outermost level inwards.
  std::array<double, 3> weights{};
  int steps = 0;
  /// Only spatial links change, and only by spatial staples.
  bool spatial = false;

  /// Reads stout:RHO[:STEPS], ape:ALPHA[:STEPS] or hyp[:A1,A2,A3[:STEPS]]. In space HYP has two
  /// levels, and no usual weights.
  static LinkSmearing parse(std::string_view text, bool spatial = false);

  /// Throws an InputError for a value out of range.
  void validate() const;

  bool is_none() const { return steps == 0; }
  /// How many weights it has.
  int levels() const { return kind != Kind::hyp ? 1 : spatial ? 2 : 3; }
  bool operator==(const LinkSmearing&) const = default;
};

inline Names names_of(LinkSmearing::Kind /*tag*/) { return {"stout", "ape", "hyp"}; }

/// As parse() reads it, or "none".
std::string to_string(const LinkSmearing& smearing);

}  // namespace wcg
