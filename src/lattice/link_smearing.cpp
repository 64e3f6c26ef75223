#include "lattice/link_smearing.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"

namespace wcg {
namespace {

// The series for the exponential is exact up to here.
constexpr double largest_stout_rho = 0.4;
constexpr int most_smearing_steps = 100'000;

}  // namespace

LinkSmearing LinkSmearing::parse(std::string_view text, bool spatial) {
  const std::vector<std::string_view> pieces = split(text, ":");
  LinkSmearing smearing{parse_name<Kind>(pieces[0], "a smearing of links"), {}, 1, spatial};
  std::vector<double> weights;
  if (pieces.size() > 1) {
    for (const std::string_view weight : split(pieces[1], ","))
      weights.push_back(parse_real(weight, "the weight of a smearing"));
  } else if (smearing.kind == Kind::hyp) {
    weights = {0.75, 0.6, 0.3};
  }
  if (pieces.size() > 3 || std::ssize(weights) != smearing.levels()) {
    throw InputError("a smearing {}is stout:RHO[:STEPS], ape:ALPHA[:STEPS] or {}, not '{}'",
                     spatial ? "in space " : "",
                     spatial ? "hyp:A1,A2[:STEPS]" : "hyp[:A1,A2,A3[:STEPS]]", text);
  }
  std::ranges::copy(weights, smearing.weights.begin());
  if (pieces.size() > 2) {
    smearing.steps = static_cast<int>(
        parse_integer(pieces[2], "the number of smearing steps", 1, most_smearing_steps));
  }
  smearing.validate();
  return smearing;
}

void LinkSmearing::validate() const {
  const double largest = kind == Kind::stout ? largest_stout_rho : 1;
  for (const double weight : weights) {
    if (weight >= 0 && weight <= largest) continue;
    throw InputError("a weight of {} smearing lies between 0 and {}, not at {}", name(kind),
                     largest, weight);
  }
  if (steps < 0) throw InputError("a smearing cannot have {} steps", steps);
}

std::string to_string(const LinkSmearing& smearing) {
  if (smearing.is_none()) return "none";
  return fmt::format(
      "{}:{}:{}", name(smearing.kind),
      fmt::join(smearing.weights.data(), smearing.weights.data() + smearing.levels(), ","),
      smearing.steps);
}

}  // namespace wcg
