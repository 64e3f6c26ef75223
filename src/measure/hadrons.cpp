#include "measure/hadrons.h"

#include <nlohmann/json.hpp>

#include <set>

namespace wcg {
namespace {

void add_share(Correlator& mean, const Correlator& term, std::size_t count) {
  mean.resize(term.size());
  for (std::size_t t = 0; t < term.size(); ++t) mean[t] += term[t] / static_cast<double>(count);
}

}  // namespace

void Hadrons::add_solves(const Hadrons& other) {
  iterations += other.iterations;
  longest_solve = std::max(longest_solve, other.longest_solve);
  true_residual = larger_or_nan(true_residual, other.true_residual);
  if (converged()) failure = other.failure;
  std::set inexact(inexact_slices.begin(), inexact_slices.end());
  inexact.insert(other.inexact_slices.begin(), other.inexact_slices.end());
  inexact_slices.assign(inexact.begin(), inexact.end());
}

Hadrons mean_of(const std::vector<Hadrons>& each) {
  Hadrons mean;
  for (const Hadrons& term : each) {
    mean.add_solves(term);
    for (const auto& [channel, values] : term.correlators)
      add_share(mean.correlators[channel], values, each.size());
    mean.mesons.resize(std::max(mean.mesons.size(), term.mesons.size()));
    for (std::size_t n = 0; n < term.mesons.size(); ++n) {
      for (const int part : {0, 1})
        add_share(mean.mesons[n][part], term.mesons[n][part], each.size());
    }
  }
  return mean;
}

void to_json(nlohmann::json& json, const Hadrons& hadrons) {
  json = {hadrons.correlators, hadrons.iterations,     hadrons.longest_solve, hadrons.true_residual,
          hadrons.failure,     hadrons.inexact_slices, hadrons.mesons};
}

void from_json(const nlohmann::json& json, Hadrons& hadrons) {
  hadrons = {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4), json.at(5), json.at(6)};
}

}  // namespace wcg
