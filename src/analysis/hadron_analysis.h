#pragma once

#include "analysis/hadron_mass.h"
#include "measure/hadron_setup.h"

namespace wcg {

/// A quark mass that is a ratio of correlators.
struct PlateauMass {
  FitRange range;
  std::vector<Estimate> by_time;
  /// The mean over the range.
  Estimate mass;
};

/// Averages and masses of an ensemble, with jackknife errors.
struct HadronAnalysis {
  std::map<Channel, std::vector<Estimate>> correlators;
  std::map<Channel, HadronMass> masses;
  /// By the correlator that the local pion divides: `a4_pion` or `j5q`.
  std::map<Channel, PlateauMass> quark_masses;
  /// Only if they are asked for.
  std::map<Channel, Estimate> decay_constants{};
  /// Of the pion in the middle of its range, in fields.
  double autocorrelation_time = 0.5;
};

/// "pcac" or "m_res", for a key of HadronAnalysis::quark_masses.
inline std::string quark_mass_name(Channel channel) {
  return channel == Channel::j5q ? "m_res" : "pcac";
}
/// That mass on each time slice.
std::vector<double> quark_masses_from(Channel channel, const Correlator& numerator,
                                      const Correlator& pion);

/// One of the listed mesons of an ensemble.
struct MesonAnalysis {
  MesonLabel label;
  std::vector<Estimate> real;
  std::vector<Estimate> imag;
  /// Fitted to the real part.
  HadronMass energy;
};

/// Throws an InputError unless `range` lies within a lattice of `times` slices.
void require_fit_range(const FitRange& range, int times);

/// For each field, its correlators in these channels, one after the other.
std::vector<Sample> samples_of(const std::vector<HadronCorrelators>& ensemble,
                               const std::vector<Channel>& channels);

/// Both are of fields in the order of their Markov chain. An empty ensemble gives an empty
/// analysis.
HadronAnalysis analyse_hadrons(const std::vector<HadronCorrelators>& ensemble, const Action& action,
                               const AnalysisOptions& options);
std::vector<MesonAnalysis> analyse_mesons(const std::vector<Hadrons>& ensemble,
                                          const std::vector<MesonLabel>& labels,
                                          bool is_one_flavour, const Action& action,
                                          const AnalysisOptions& options);

}  // namespace wcg
