#include "analysis/members.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numeric>

#include "core/text.h"

namespace wcg {
namespace {

template <typename Value>
double median_of(const std::vector<EnsembleMember>& members, const Value& value_of) {
  std::vector<double> values(members.size());
  std::ranges::transform(members, values.begin(), value_of);
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The variance of the mean plaquette P is dP/dbeta over the number of plaquettes, and at weak
/// coupling 1 - P = 2 / beta. A few fields cannot tell their own spread, but it is not far below
/// this.
double natural_spread(double plaquette, Index sites) {
  constexpr double rounding = 1e-6;
  return std::abs(1 - plaquette) / std::sqrt(12 * static_cast<double>(sites)) + rounding;
}

}  // namespace

std::vector<std::size_t> chain_order(const std::vector<EnsembleMember>& members) {
  std::vector<std::string> paths(members.size());
  std::ranges::transform(members, paths.begin(), [](const EnsembleMember& member) {
    return std::filesystem::absolute(member.file).lexically_normal().string();
  });
  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, precedes_numerically,
                           [&](std::size_t i) -> std::string_view { return paths[i]; });
  return order;
}

double median_plaquette(const std::vector<EnsembleMember>& members) {
  return median_of(members, &EnsembleMember::plaquette);
}

std::vector<EnsembleMember> outliers_among(const std::vector<EnsembleMember>& members) {
  if (members.empty()) return {};
  const double median = median_plaquette(members);
  const auto deviation = [&](const EnsembleMember& member) {
    return std::abs(member.plaquette - median);
  };
  // The median deviation of a Gaussian is 0.6745 sigma, and no outlier widens it.
  const double seen_spread = members.size() > 2 ? median_of(members, deviation) / 0.6745 : 0;
  std::vector<EnsembleMember> outliers;
  for (const EnsembleMember& member : members) {
    const double spread = std::max(seen_spread, natural_spread(median, member.sites));
    if (deviation(member) > 5 * spread) outliers.push_back(member);
  }
  return outliers;
}

}  // namespace wcg
