#pragma once

#include <memory>

#include "lattice/backend.h"
#include "solvers/two_sweep_operator.h"

namespace wcg {

/// The low-precision problem that a Krylov method works on: it adds to `increment` whatever takes
/// `residual` towards zero.
struct KrylovSystem {
  Backend& backend;
  TwoSweepOperator& matrix;
  Field& residual;
  Field& increment;

  std::unique_ptr<Field> make_vector() const { return backend.make_field(residual.shape()); }
  /// Of a real axpy, a norm or a real dot product; complex ones cost twice as much.
  double vector_flops() const {
    const FieldShape& shape = residual.shape();
    return static_cast<double>(2 * shape.components() * shape.sources *
                               backend.geometry().lattice_volume());
  }
};

/// The recurrence of an iterative solver. It only queues work, and never looks at a number: when to
/// stop and when to correct is the business of reliable_updates.h.
class Krylov {
 public:
  virtual ~Krylov() = default;

  /// Forgets all earlier steps. `residual` holds the norm of the system's residual.
  virtual void restart(Sums residual) = 0;
  /// Goes on with the same search direction after a small correction to the residual.
  virtual void resume(Sums residual) = 0;
  /// One iteration. Returns the norm of the new residual.
  virtual Sums step() = 0;
  /// Tells it how many steps the solve has taken for each factor of 10, or 0 while that is unclear.
  virtual void note_pace(double /*steps_per_digit*/) {}
  /// Adds to the system's increment whatever the steps so far have held back.
  virtual void flush() {}

  virtual double flops_per_step() const = 0;
  /// How many steps without a new lowest residual it is normal to take, at least.
  virtual Index patience() const = 0;
  /// Whether, at the last pace noted, small errors in the residual cost it many steps.
  virtual bool is_fragile() const { return false; }
};

}  // namespace wcg
