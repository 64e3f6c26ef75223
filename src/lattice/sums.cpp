#include "lattice/sums.h"

namespace wcg {

SumValues Sums::values() const {
  if (!record_) return {};
  if (!record_->values) record_->values = record_->wait();
  return *record_->values;
}

Sum Sums::norm2() const { return {*this, Sum::Part::norm2}; }
Sum Sums::dot() const { return {*this, Sum::Part::dot}; }
Sum Sums::conjugate_dot() const { return {*this, Sum::Part::conjugate_dot}; }
Sum Sums::real_dot() const { return {*this, Sum::Part::real_dot}; }

Sums operator+(const Sums& a, const Sums& b) {
  return Sums({.wait = [a, b] {
    const SumValues first = a.values();
    return first + b.values();
  }});
}

Complex Sum::value() const {
  const auto [dot, norm2] = sums.values();
  return std::array<Complex, 4>{norm2, dot, std::conj(dot), dot.real()}[static_cast<int>(part)];
}

}  // namespace wcg
