#pragma once

#include "lattice/backend.h"

namespace wcg::multigrid {

/// Every `period`-th aggregate along a direction, or those of one parity.
struct AggregateClass {
  static constexpr int by_parity = dimensions;

  int direction;
  int period;
  int remainder;
};

/// The prolongator P: some vectors, cut into aggregates of sites and into their two chiralities,
/// and orthonormal on each. Aggregate X of n starts at site X L / n of a rank's L, rounded down, so
/// their lengths may differ by one.
///
/// A coarse vector has four spins like a fine one, and a colour for each pair of vectors: spin s of
/// colour m is the weight of vector 2 m + s % 2 on chirality s / 2. So gamma5 P = P gamma5.
///
/// Fine vectors are Halves or lie on the even sites, and are not in half precision. Coarse ones are
/// Halves.
class Basis {
 public:
  /// Both back ends must outlive it. `fine` is the type of the vectors that it is for.
  Basis(Backend& fine_backend, const FieldType& fine, Backend& coarse_backend, int vectors,
        Precision stored);

  /// P^dagger fine
  void restrict(const Field& fine, Field& coarse) const;
  /// P coarse, on the sites that `fine` has.
  void prolong(const Field& coarse, Field& fine) const;

  void clear();
  /// Adds what is new in `vector` to the basis. It works that out in `new_part`.
  void append(const Field& vector, Field& new_part);
  /// Only normalises it.
  void append_orthogonal(const Field& vector);

  /// That column of P on a class of aggregates, and zero elsewhere.
  void column(int n, const AggregateClass& where, Field& fine) const;
  /// Restricts what the aggregates `side` steps away contribute to an operator's `image` of such a
  /// column, and stores `weight` times that as a column of `matrices`.
  void restrict_into(const Field& image, const AggregateClass& source, int side, double weight,
                     Field& matrices, int n) const;

  Backend& coarse_backend() const { return *coarse_backend_; }
  FieldType coarse_vectors(int sources = 1) const {
    return {Kind::vector, 4, field_->type().colours, 1, sources, Subset::even, {Precision::single}};
  }
  /// Of one restriction or prolongation on one parity.
  double flops() const;
  /// At each fine site: column c + i C holds colour c of the vectors 2 m + i, as its colours m.
  Field& field() const { return *field_; }

 private:
  Call call(std::vector<const Field*> inputs, Field& output,
            std::vector<double> parameters = {}) const;
  std::vector<double> parameters_of(const AggregateClass& where) const;
  void store(const Field& vector, const Field& squares, int pair, int element);

  Backend* coarse_backend_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Field> field_;
  int appended_ = 0;
};

}  // namespace wcg::multigrid
