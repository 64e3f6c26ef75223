#pragma once

#include "solvers/descent.h"

namespace wcg {

/// A system A x = b in double precision, of which a Krylov method sees the part that is hard.
class PreciseSystem {
 public:
  virtual ~PreciseSystem() = default;
  /// The part of x that the method's increments add to.
  virtual Field& unknowns(Field& x) const = 0;
  /// Works out the rest of x, and writes `scale` times the residual of that part to `residual`.
  virtual Sums true_residual(const Field& b, Field& x, double scale, Field& residual) const = 0;
};

/// Mixed precision by reliable updates (Sleijpen and van der Vorst, 1996), each of which adds a
/// method's increment to x and hands it the true residual, as the back end of b and x computes it.
///
/// An update is due once the residual has fallen to what rounding may have added to it, or to a
/// tenth if that is less. The method goes on if its own residual agreed with the true one, and
/// starts afresh if not. It has stalled once that has twice gained nothing, or once they disagree
/// on a plateau.
class ReliableUpdates {
 public:
  /// The system must outlive it.
  explicit ReliableUpdates(const PreciseSystem& system) : system_(system) {}

  /// Goes on from x. The goal must have the norm of b.
  Ending iterate(Krylov& krylov, const Field& b, Field& x, const Goal& goal,
                 const Descent::Review& review, SolveResult& tally);
  /// Queues each of its passes once, which spoils x.
  void rehearse(Krylov& krylov, const Field& b, Field& x);
  void clear(Field& x) const { x.backend().apply({.result = &system_.unknowns(x)}); }

  /// What the methods see a source of that norm multiplied by, so that it suits single precision.
  static double scale_for(double source_norm);

 private:
  void absorb_increment(Krylov& krylov, Field& x, double scale);
  Sums replace_residual(Krylov& krylov, const Field& b, Field& x, double scale);
  Field& staging(Field& x);

  const PreciseSystem& system_;
  /// Carries vectors between the host and a method on a device.
  std::unique_ptr<Field> staging_;
};

}  // namespace wcg
