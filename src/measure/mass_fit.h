#pragma once

#include <vector>

#include "core/names.h"
#include "measure/correlator.h"

// Masses from one correlator of period T. Whatever the data do not determine is NaN.
namespace wcg {

enum class Decay {
  /// A exp(-m t), up to T/2.
  forward,
  /// A [exp(-m t) + exp(-m (T - t))]
  cosh,
  /// That, plus (-1)^t times the same for a partner of the opposite parity.
  cosh_with_partner
};

inline Names names_of(Decay /*tag*/) { return {"exponential", "cosh", "cosh with partner"}; }

/// Time slices from `first` to `last`, both included.
struct FitRange {
  int first;
  int last;

  int size() const { return last - first + 1; }
};

struct MassFit {
  double mass;
  double amplitude;
  double partner_mass = 0;
  double partner_amplitude = 0;
  /// The sum of the squared residuals, each in units of its `scales`.
  double chi2 = 0;
};

int parameter_count(Decay decay);

/// The mass at which a single state has the ratio C(t) / C(t + 1); with a partner, C(t) / C(t + 2).
std::vector<double> effective_masses(const Correlator& correlator, Decay decay);

/// The least-squares fit on `range`, with residuals divided by `scales`.
MassFit fit_mass(const Correlator& correlator, const std::vector<double>& scales, Decay decay,
                 const FitRange& range);

/// The fitted correlator at time `t`.
double fitted_value(const MassFit& fit, Decay decay, int period, int t);

/// [A(t + 1) - A(t - 1)] / [4 P(t)]
std::vector<double> pcac_masses(const Correlator& a4_pion, const Correlator& pion);

}  // namespace wcg
