#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "core/parallel.h"
#include "lattice/link.h"

namespace wcg {

struct SumValues {
  Complex dot;
  double norm2 = 0;

  /// A Kernel uses them as three numbers of its own meaning.
  static SumValues of(double first, double second = 0, double third = 0) {
    return {{first, second}, third};
  }
  std::array<double, 3> numbers() const { return {dot.real(), dot.imag(), norm2}; }
  SumValues operator+(const SumValues& other) const {
    return {dot + other.dot, norm2 + other.norm2};
  }
};

struct Sum;

/// What a sweep summed over the lattice. The numbers stay with the Backend until they are asked
/// for, so a solver can use them in coefficients without waiting. They last as long as it does.
class Sums {
 public:
  struct Record {
    std::optional<SumValues> values{};
    std::function<SumValues()> wait{};
    /// For the Backend: what keeps the numbers on a device, and under which number.
    const void* keeper = nullptr;
    Index serial = 0;
  };

  /// Zero.
  Sums() = default;
  explicit Sums(Record record) : record_(std::make_shared<Record>(std::move(record))) {}

  /// Waits for them. On several ranks, all must ask.
  SumValues values() const;
  const Record* record() const { return record_.get(); }
  /// Whether another copy may still ask for numbers that have not been fetched.
  bool is_awaited() const { return record_.use_count() > 1 && !record_->values; }
  /// For the Backend, when the numbers leave the place where they were.
  void redirect(std::function<SumValues()> wait) const { record_->wait = std::move(wait); }

  Sum norm2() const;
  Sum dot() const;
  Sum conjugate_dot() const;
  Sum real_dot() const;

 private:
  std::shared_ptr<Record> record_;
};

/// Added on the host, once they are asked for.
Sums operator+(const Sums& a, const Sums& b);

/// One number out of a Sums.
struct Sum {
  /// Shaders rely on this order.
  enum class Part { norm2, dot, conjugate_dot, real_dot };
  Sums sums;
  Part part = Part::norm2;

  bool is_real() const { return part == Part::norm2 || part == Part::real_dot; }
  Complex value() const;
};

}  // namespace wcg
