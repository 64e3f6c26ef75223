#pragma once

#include <optional>

#include "analysis/mass_fit.h"
#include "analysis/statistics.h"

// What a correlated fit needs.
namespace wcg {

/// From the covariance of that many bins. Slices at the same distance are added first, since they
/// say nearly the same. Nothing, if there are not twice as many bins as distances.
std::optional<Whitening> find_whitening(const std::vector<Sample>& samples, std::size_t bins,
                                        const std::vector<double>& scales, const FitModel& model,
                                        const FitRange& range);

/// The chance of a larger chi^2 if the model is right. The covariance is itself an estimate from
/// that many bins, so this is Hotelling's distribution.
double fit_quality(double chi2, int degrees_of_freedom, std::size_t bins);

}  // namespace wcg
