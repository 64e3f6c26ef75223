#pragma once

#include <valarray>
#include <vector>

#include "core/names.h"
#include "measure/correlator.h"

// Masses from one correlator of T slices. Whatever the data do not determine is NaN.

namespace wcg {

enum class Decay {
  /// A exp(-m t), on the slices ahead of the source.
  forward,
  /// A [exp(-m t) + exp(-m (T - t))]
  cosh,
  /// That, plus (-1)^t times the same for a partner of the opposite parity.
  cosh_with_partner,
  /// Between open boundaries: A exp(-m d), at the distance d from the source.
  open,
  open_with_partner,
  /// That, plus B exp(-m (2 R - d)) from the boundary that lies R slices from the source.
  open_with_reflection
};

inline Names names_of(Decay /*tag*/) {
  return {"exponential",
          "cosh",
          "cosh with partner",
          "exponential",
          "exponential with partner",
          "exponential with reflection"};
}

struct FitModel {
  Decay decay;
  int times;
  /// The slices up to this one lie ahead of the source, and the others behind it.
  int last_ahead = times / 2;
  /// Whether a heavier state of the same form is added, to a form that has one state.
  bool has_excited_state = false;

  bool is_open() const { return decay >= Decay::open; }
  bool has_partner() const {
    return decay == Decay::cosh_with_partner || decay == Decay::open_with_partner;
  }
  bool has_reflection() const { return decay == Decay::open_with_reflection; }
  int parameters() const {
    return 2 + (has_partner() || has_excited_state ? 2 : 0) + (has_reflection() ? 1 : 0);
  }
  int distance(int t) const { return t <= last_ahead ? t : times - t; }
};

/// Time slices from `first` to `last`, both included.
struct FitRange {
  int first;
  int last;

  int size() const { return last - first + 1; }
};

struct MassFit {
  double mass;
  double amplitude;
  /// These two also stand for an excited state, and the amplitude for a reflection.
  double partner_mass = 0;
  double partner_amplitude = 0;
  /// The sum of the squared residuals, each in units of its `scales`.
  double chi2 = 0;
};

/// The mass at which a single state has the ratio C(t) / C(t + 1); with a partner, C(t) / C(t + 2).
std::vector<double> effective_masses(const Correlator& correlator, const FitModel& model);

/// The rows of a matrix that turns the scaled residuals on a range into independent ones of unit
/// variance.
using Whitening = std::vector<std::valarray<double>>;

/// The least-squares fit on `range`, with residuals divided by `scales`, and then whitened if that
/// is given.
MassFit fit_mass(const Correlator& correlator, const std::vector<double>& scales,
                 const FitModel& model, const FitRange& range, const Whitening& whitening = {});

/// The fitted correlator at time `t`.
double fitted_value(const MassFit& fit, const FitModel& model, int t);

/// [A(t + 1) - A(t - 1)] / [4 P(t)]
std::vector<double> pcac_masses(const Correlator& a4_pion, const Correlator& pion);

}  // namespace wcg
