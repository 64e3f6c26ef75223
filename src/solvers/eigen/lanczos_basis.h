#pragma once

#include "solvers/eigen/chebyshev_filter.h"

namespace wcg {

/// The Ritz pairs of a filtered matrix, as weights of the basis vectors.
struct RitzPairs : DenseSpectrum {
  std::vector<double> residuals;
};

/// An orthonormal basis of a Krylov space of a filtered matrix, and that matrix within it.
class LanczosBasis {
 public:
  explicit LanczosBasis(const Eigenproblem& problem)
      : problem_(problem), scratch_(problem.space.make()) {}

  /// Starts afresh, from `first` or else from noise, and keeps orthogonal to `excluded`.
  void start(const ChebyshevFilter& filter, const FieldList& excluded,
             const Field* first = nullptr);
  void grow();
  /// Shrinks to the lowest `count` Ritz vectors, and loses nothing that is known about them.
  void shrink(const RitzPairs& ritz, int count);

  int size() const { return static_cast<int>(projected_.size()); }
  RitzPairs ritz_pairs() const;
  std::unique_ptr<Field> combination(std::span<const Complex> weights);
  Index applications() const { return applications_; }

 private:
  std::unique_ptr<Field> take_spare();
  void release_vectors();
  void append(std::unique_ptr<Field> vector, double norm);
  void append_noise();

  Eigenproblem problem_;
  ChebyshevFilter filter_;
  FieldList excluded_;
  /// One more than size(): the last is the direction of every Ritz residual.
  Vectors vectors_;
  Vectors spares_;
  std::unique_ptr<Field> scratch_;
  Columns projected_;
  /// The part of the last image that the basis does not hold.
  double rest_ = 0;
  std::uint64_t noises_drawn_ = 0;
  Index applications_ = 0;
};

}  // namespace wcg
