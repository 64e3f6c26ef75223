#include "solvers/gcr.h"

namespace wcg {

Sums Gcr::step() {
  if (used_ == kept_) used_ = 0;
  if (used_ == directions_.size())
    directions_.push_back({matrix().make_vector(), matrix().make_vector(), {}});
  Field* const r = &residual();
  Field* const z = directions_[used_].z.get();
  Field* const image = directions_[used_].image.get();
  flops_ = preconditioner_.solve(*r, *z, rough_).flops + matrix().flops() +
           6 * static_cast<double>(used_ + 1) * vector_flops();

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
