#include "analysis/covariance.h"

#include <Eigen/Cholesky>
#include <unsupported/Eigen/SpecialFunctions>

#include <map>

namespace wcg {

std::optional<Whitening> find_whitening(const std::vector<Sample>& samples, std::size_t bins,
                                        const std::vector<double>& scales, const FitModel& model,
                                        const FitRange& range) {
  std::map<int, Index> rows;
  for (int t = range.first; t <= range.last; ++t) rows.emplace(model.distance(t), rows.size());
  if (rows.empty() || bins < 2 * rows.size()) return std::nullopt;

  Eigen::MatrixXd folding = Eigen::MatrixXd::Zero(std::ssize(rows), range.size());
  Eigen::MatrixXd binned = Eigen::MatrixXd::Zero(std::ssize(rows), static_cast<Index>(bins));
  const std::size_t bin_size = samples.size() / bins;
  for (int t = range.first; t <= range.last; ++t) {
    const Index row = rows[model.distance(t)];
    folding(row, t - range.first) = 1;
    for (std::size_t n = 0; n < bins * bin_size; ++n)
      binned(row, static_cast<Index>(n / bin_size)) += samples[n][t] / scales[t];
  }
  binned.colwise() -= Eigen::VectorXd(binned.rowwise().mean());
  const Eigen::LLT<Eigen::MatrixXd> covariance(
      binned.lazyProduct(binned.transpose()) /
      static_cast<double>((bins - 1) * bin_size * samples.size()));
  if (covariance.info() != Eigen::Success) return std::nullopt;

  covariance.matrixL().solveInPlace(folding);
  Whitening whitening(rows.size(), std::valarray<double>(range.size()));
  for (Index i = 0; i < folding.rows(); ++i) {
    for (Index j = 0; j < folding.cols(); ++j) whitening[i][j] = folding(i, j);
  }
  return whitening;
}

double fit_quality(double chi2, int degrees_of_freedom, std::size_t bins) {
  const auto count = static_cast<double>(bins);
  return Eigen::numext::betainc((count - degrees_of_freedom) / 2, degrees_of_freedom / 2.0,
                                1 / (1 + chi2 / (count - 1)));
}

}  // namespace wcg
