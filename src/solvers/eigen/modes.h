#pragma once

#include "solvers/eigen/dense.h"
#include "solvers/eigen/vector_space.h"
#include "solvers/linear_operator.h"

namespace wcg {

/// A Hermitian matrix and the vectors that it acts on. Both must outlive whatever uses them.
struct Eigenproblem {
  VectorSpace& space;
  LinearOperator& matrix;
  /// A chirality that the matrix conserves, to which the search keeps.
  Chirality sector = Chirality::both;
};

/// Orthonormal eigenvectors, by rising eigenvalue.
struct Modes {
  Vectors vectors;
  std::vector<double> values{};
  /// |A v - value v|
  std::vector<double> residuals{};
  /// A bound on the matrix's whole spectrum.
  double upper = 0;
  /// Of the matrix, to find them.
  Index applications = 0;

  void keep_lowest(std::size_t count);
};

/// v^dagger A v and |A v - value v|, of a vector of norm 1.
struct Quotient {
  double value;
  double residual;
};

Quotient rayleigh_quotient(const Eigenproblem& problem, const Field& v, Field& scratch);

/// Sets the values and the residuals from the vectors, and sorts them.
void measure(const Eigenproblem& problem, Modes& modes);

/// Turns orthonormal vectors within their span, so that the matrix becomes diagonal there.
void rayleigh_ritz(const Eigenproblem& problem, Vectors& vectors);

}  // namespace wcg
