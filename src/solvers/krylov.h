#pragma once

#include "solvers/linear_operator.h"

namespace wcg {

/// The recurrence of an iterative solver, which adds to its increment whatever takes its residual
/// towards zero. It only queues work, and never looks at a number: when to stop and when to correct
/// is the business of a Solver. The matrix must outlive it.
class Krylov {
 public:
  virtual ~Krylov() = default;

  /// Before a solve whose residual is to fall from the norm `source` to `target`.
  virtual void begin(double /*source*/, double /*target*/) {
    backend().apply({.result = increment_.get()});
  }
  /// Forgets all earlier steps. `norm` is that of the residual.
  virtual void restart(const Sums& norm) = 0;
  /// Goes on with the same search direction after a small correction to the residual.
  virtual void resume(const Sums& norm) = 0;
  /// One iteration. Returns the norm of the new residual.
  virtual Sums step() = 0;
  /// Tells it how many steps the solve has taken for each factor of 10, or 0 while that is unclear.
  virtual void note_pace(double /*steps_per_digit*/) {}
  /// Adds to the increment whatever the steps so far have held back.
  virtual void flush() {}
  /// After a solve.
  virtual void end() {}

  /// Queues each kind of pass once. `norm` is that of the residual, which may hold anything.
  void rehearse(const Sums& norm) {
    begin(1, 0);
    restart(norm);
    step();
    resume(step());
  }

  virtual double flops_per_step() const = 0;
  /// How many steps without a new lowest residual it is normal to take, at least.
  virtual Index patience() const = 0;
  /// Whether its error falls in every step, whatever its residual does, until rounding takes over.
  virtual bool gains_on_plateaus() const { return false; }

  LinearOperator& matrix() const { return matrix_; }
  Backend& backend() const { return matrix_.backend(); }
  Field& residual() const { return *residual_; }
  Field& increment() const { return *increment_; }

 protected:
  explicit Krylov(LinearOperator& matrix)
      : matrix_(matrix),
        residual_(matrix.make_vector()),
        // Sixteen bits would lose the small late steps.
        increment_(
            backend().make_field(matrix.type().with(arithmetic_for(matrix.type().precision())))) {}

  /// Of a real axpy, a norm or a real dot product; complex ones cost twice as much.
  double vector_flops() const {
    const FieldType& type = matrix_.type();
    return static_cast<double>(type.reals() * type.parts() * backend().geometry().lattice_volume());
  }

 private:
  LinearOperator& matrix_;
  std::unique_ptr<Field> residual_;
  std::unique_ptr<Field> increment_;
};

}  // namespace wcg
