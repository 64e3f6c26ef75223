#pragma once

#include <functional>
#include <memory>

#include "lattice/backend.h"

namespace wcg {

/// p^dagger A p, as `weight` times `sum`.
struct Curvature {
  Sum sum;
  double weight = 1;

  double value() const { return weight * sum.value().real(); }
};

/// A matrix, as a Krylov method sees it. Its output feeds an Update, so that both take one sweep.
class LinearOperator {
 public:
  struct Traits {
    Backend& backend;
    FieldType vectors;
    /// Whether it is Hermitian and positive definite.
    bool is_positive;
    /// Of one application.
    double flops;
  };

  virtual ~LinearOperator() = default;

  Sums apply(const Field& in, const Update& update) { return multiply(in, update, false); }
  Sums apply_adjoint(const Field& in, const Update& update) { return multiply(in, update, true); }

  /// A positive A + shift in two steps, between which CG learns its step length. A matrix that is a
  /// constant plus a square knows its curvature halfway, and overrides both to save a sweep.
  virtual Curvature first_sweep(const Field& in, double shift) {
    Update product{.result = &image(), .dot_with = &in};
    if (shift != 0) product.terms = {{shift, &in}};
    return {apply(in, product).real_dot()};
  }
  virtual Sums second_sweep(const Field& /*in*/, double /*shift*/, const Update& update) {
    return backend().apply(without_operator(update, {{1.0, &image()}}));
  }

  const Traits& traits() const { return traits_; }
  Backend& backend() const { return traits_.backend; }
  const FieldType& type() const { return traits_.vectors; }
  bool is_positive() const { return traits_.is_positive; }
  double flops() const { return traits_.flops; }
  std::unique_ptr<Field> make_vector() const { return backend().make_field(type()); }

 protected:
  explicit LinearOperator(const Traits& traits) : traits_(traits) {}
  LinearOperator(LinearOperator&&) = default;

  virtual Sums multiply(const Field& in, const Update& update, bool adjoint) = 0;
  /// A vector of its own, made on first use.
  Field& image() { return *(image_ ? image_ : image_ = make_vector()); }

 private:
  Traits traits_;
  std::unique_ptr<Field> image_;
};

/// A matrix that a function applies.
class FunctionOperator final : public LinearOperator {
 public:
  using Multiply = std::function<Sums(const Field& in, const Update& update, bool adjoint)>;

  FunctionOperator(const Traits& traits, Multiply function)
      : LinearOperator(traits), function_(std::move(function)) {}

 private:
  Sums multiply(const Field& in, const Update& update, bool adjoint) override {
    return function_(in, update, adjoint);
  }

  Multiply function_;
};

}  // namespace wcg
