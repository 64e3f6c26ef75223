#pragma once

#include "gauge/gauge_fixing.h"
#include "lattice/link_smearing.h"
#include "lattice/source.h"
#include "measure/correlator.h"
#include "measure/wuppertal.h"

namespace wcg {

/// Two places in a list of quarks.
struct QuarkPair {
  int quark;
  int antiquark;

  bool is_one_flavour() const { return quark == antiquark; }
  bool operator==(const QuarkPair&) const = default;
};

/// One of the mesons that are measured beyond the usual hadrons.
struct MesonLabel {
  /// A gamma matrix, or "pion" for staggered quarks.
  std::string channel;
  Momentum momentum;
  bool smeared_sink;

  bool is_pion() const { return channel == "g5" || channel == "pion"; }
};

/// What to measure with a quark's propagators.
struct HadronSetup {
  /// Points, walls or stochastic walls, all of one kind. A field's result is their mean.
  std::vector<Source> sources{Source{}};
  /// Of Wuppertal smearing.
  int source_steps = 0;
  int sink_steps = 0;
  double alpha = 0.25;
  /// Of the quark; the antiquark gets the opposite.
  std::array<double, 3> smearing_momentum{};
  /// Of the links that quarks are smeared along.
  LinkSmearing spatial_links{};
  /// Whether a smeared sink comes with a local one.
  bool both_sinks = false;
  GaugeFixing gauge{};
  bool mesons_only = false;
  /// Any of these three asks for a list of mesons.
  bool pairs = false;
  bool all_channels = false;
  std::vector<Momentum> momenta{};
  /// Of smearing and contractions on a device.
  Precision precision = Precision::double_;
  /// Of stochastic walls, together with the gauge field.
  std::uint64_t seed = 1;

  bool smears() const { return source_steps > 0 || sink_steps > 0; }
  bool smears_with_momentum() const { return smearing_momentum != std::array<double, 3>{}; }
  /// `sign` is -1 for the antiquark.
  Wuppertal smearing(int steps, const Action& action, double sign = 1) const;
  bool has_nucleon(const Action& action) const;

  /// Zero, then the others that were asked for.
  std::vector<Momentum> all_momenta() const;
  /// Empty if no list was asked for.
  std::vector<MesonLabel> mesons(const Action& action) const;
  /// Each of that many quarks with itself, then any unequal ones.
  std::vector<QuarkPair> quark_pairs(int quarks) const;

  /// Each throws an InputError for what contradicts itself, the quarks or the lattice.
  void validate(const std::vector<Action>& quarks) const;
  void require_inside(const Geometry& geometry) const;
};

/// Such as "point:0,0,0,0", with all else that changes the usual hadrons.
std::string to_string(const HadronSetup& setup);

}  // namespace wcg
