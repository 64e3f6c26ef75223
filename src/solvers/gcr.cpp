#include "solvers/gcr.h"

#include "core/error.h"
#include "core/log.h"

namespace wcg {

Gcr::Gcr(LinearOperator& matrix, Solver* preconditioner, std::size_t kept, const Goal& rough)
    : Krylov(matrix),
      preconditioner_(preconditioner),
      rough_(rough),
      usual_(kept),
      most_(kept),
      kept_(kept) {
  while (directions_.size() < kept) add_direction();
}

void Gcr::add_direction() {
  auto z = matrix().make_vector();
  directions_.push_back({std::move(z), matrix().make_vector(), {}});
}

void Gcr::grow_if_it_fits() {
  const std::size_t count = directions_.size();
  try {
    backend().geometry().ranks().together([this] { add_direction(); });
  } catch (const ResourceError& error) {
    log::debug("GCR keeps only {} directions: {}", count, error.what());
    directions_.resize(count);
    kept_ = most_ = count;
    usual_ = std::min(usual_, count);
  }
}

void Gcr::keep_directions(std::size_t usual, std::size_t most) {
  usual_ = usual;
  most_ = most;
  directions_.resize(std::min(directions_.size(), most));
  while (directions_.size() < usual_) grow_if_it_fits();
}

void Gcr::begin(double source, double target) {
  Krylov::begin(source, target);
  kept_ = usual_;
}

// A few eigenvalues near zero make it slow, and each restart forgets them.
void Gcr::note_pace(double steps_per_digit) {
  if (steps_per_digit > static_cast<double>(usual_)) kept_ = most_;
}

Sums Gcr::step() {
  if (used_ == directions_.size() && used_ < kept_) grow_if_it_fits();
  if (used_ == kept_) used_ = 0;
  Field* const r = &residual();
  Field* const z = directions_[used_].z.get();
  Field* const image = directions_[used_].image.get();
  flops_ = matrix().flops() + 6 * static_cast<double>(used_ + 1) * vector_flops();
  if (preconditioner_ != nullptr) {
    flops_ += preconditioner_->solve(*r, *z, rough_).flops;
  } else {
    copy(*r, *z);
  }

  // Modified Gram-Schmidt. Each sweep takes the product that the next one needs.
  const auto partner = [&](std::size_t n) { return n < used_ ? directions_[n].image.get() : r; };
  Sums sums = matrix().apply(*z, {.result = image, .dot_with = partner(0)});
  for (std::size_t n = 0; n < used_; ++n) {
    const Coefficient overlap = sums.conjugate_dot() / directions_[n].sums.norm2();
    sums = backend().apply({.result = image,
                            .terms = {{1.0, image}, {-overlap, partner(n)}},
                            .accumulator = z,
                            .increments = {{-overlap, directions_[n].z.get()}},
                            .dot_with = partner(n + 1)});
  }
  directions_[used_++].sums = sums;

  const Coefficient alpha = sums.dot() / sums.norm2();
  return backend().apply({.result = r,
                          .terms = {{1.0, r}, {-alpha, image}},
                          .accumulator = &increment(),
                          .increments = {{alpha, z}},
                          .norm2 = true});
}

}  // namespace wcg
