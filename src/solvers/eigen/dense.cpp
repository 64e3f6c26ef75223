#include "solvers/eigen/dense.h"

#include <Eigen/Eigenvalues>

#include "core/error.h"

namespace wcg {

DenseSpectrum diagonalise(const Columns& matrix) {
  const auto size = std::ssize(matrix);
  Eigen::MatrixXcd lower = Eigen::MatrixXcd::Zero(size, size);
  for (Eigen::Index j = 0; j < size; ++j) {
    for (Eigen::Index i = 0; i < j; ++i) lower(j, i) = std::conj(matrix[j][i]);
    lower(j, j) = matrix[j][j].real();
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXcd> solver(lower);
  if (solver.info() != Eigen::Success || !lower.allFinite()) {
    throw NumericalError(
        "a NaN or an infinity appeared among the eigenvalues; check the links and the parameters");
  }
  DenseSpectrum spectrum;
  for (Eigen::Index j = 0; j < size; ++j) {
    spectrum.values.push_back(solver.eigenvalues()(j));
    const Complex* column = &solver.eigenvectors()(0, j);
    spectrum.vectors.emplace_back(column, column + size);
  }
  return spectrum;
}

}  // namespace wcg
