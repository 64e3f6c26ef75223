#pragma once

#include <array>
#include <memory>
#include <optional>

#include "lattice/quark_field.h"
#include "solvers/krylov.h"
#include "solvers/solve_plan.h"

namespace wcg {

/// Keeps the source and the solution of M x = b in double precision, and hands inner solvers the
/// true residual. They see it multiplied by a scale that suits single precision, whatever b is.
class Correction {
 public:
  Correction(const Placement& precise, const DiracData& data, int sources);

  /// `norm` is that of `b`.
  void load(const QuarkField& b, double norm);
  /// Sets the solution to `guess`, or to zero, and waits until the back end is ready.
  void start_from(const QuarkField* guess);
  /// Moves the system's increment into the solution, which leaves the increment zero.
  void absorb_increment(const KrylovSystem& system);
  /// Solves for the odd sites, and gives the system the residual of the even ones.
  Sums replace_residual(const KrylovSystem& system);
  void store(QuarkField& x);

  /// Whether the system's vectors must travel through the host, which costs tens of iterations.
  bool needs_transfers(const KrylovSystem& system) const {
    return !backend_.can_reach(system.residual);
  }
  double scale() const { return scale_; }
  /// |b| as inner solvers see it.
  double scaled_source_norm() const { return scaled_source_norm_; }

 private:
  using FieldPair = std::array<std::unique_ptr<Field>, 2>;

  HostField& staging();

  Backend& backend_;
  std::unique_ptr<Dirac> dirac_;
  FieldPair b_;
  FieldPair x_;
  /// Carries vectors between the host and an inner solver on a device.
  std::optional<HostField> staging_;
  /// load() sets it. With 1, a warm-up before that would compile other kernels than a solve needs.
  double scale_ = 2;
  double scaled_source_norm_ = 1;
};

}  // namespace wcg
