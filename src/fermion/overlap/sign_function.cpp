#include "fermion/overlap/sign_function.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace wcg {
namespace {

constexpr std::size_t most_poles = 80;
constexpr double coarsest_tolerance = 0.02;

[[noreturn]] void throw_out_of_range(std::string_view symptom) {
  throw NumericalError(
      "the sign function {}, so the kernel has eigenvalues outside the range of its approximation, "
      "or too near zero for rounding; choose another `rho`, or treat more modes exactly with "
      "`deflate`",
      symptom);
}

}  // namespace

SignFunction::SignFunction(const FermionOperator& wilson, const SignRange& range)
    : kernel_(wilson),
      hermitian_(wilson, Chirality::gamma5),
      space_(wilson.backend(), kernel_.type()),
      square_(kernel_),
      solver_(square_),
      range_(range),
      work_vector_(space_.make()) {}

void SignFunction::set_range(const SignRange& range) {
  range_ = range;
  approximations_.clear();
}

void SignFunction::treat_exactly(const Modes& modes) {
  modes_ = space_.copies_of(modes.vectors);
  mode_values_ = modes.values;
}

// Half of the tolerance is for the approximation, and half for the solver.
const Zolotarev& SignFunction::approximation(double tolerance) {
  const double allowed = std::clamp(tolerance, finest_tolerance(), coarsest_tolerance) / 2;
  for (std::size_t n = 0; n < most_poles; ++n) {
    if (n == approximations_.size()) {
      approximations_.push_back(
          Zolotarev::of_degree(static_cast<int>(n + 1), range_.lower, range_.upper));
    }
    if (approximations_[n].error <= allowed) return approximations_[n];
  }
  throw_out_of_range(fmt::format("needs over {} poles", most_poles));
}

FieldList SignFunction::solve_poles(const Field& in, double tolerance) {
  const std::vector<double>& shifts = approximation(tolerance).shifts;
  const double residual = std::clamp(tolerance, finest_tolerance(), coarsest_tolerance) / 2;
  // Several times what CG can need within the range.
  const double limit = 100 + 2 * std::sqrt(range_.upper / range_.lower) * std::log(2 / residual);
  const ShiftedOutcome outcome = solver_.solve(in, shifts, residual, static_cast<Index>(limit));
  work_.iterations += outcome.iterations;
  work_.flops += outcome.flops;
  if (!outcome.converged) throw_out_of_range("did not converge");
  FieldList solutions;
  for (std::size_t l = 0; l < shifts.size(); ++l) solutions.push_back(&solver_.solution(l));
  return solutions;
}

void SignFunction::apply(const Field& in, Field& out, double tolerance, Chirality chirality) {
  Backend& backend = space_.backend();
  Field& v = *work_vector_;
  const double before =
      backend.apply({.result = &v, .terms = {{1.0, &in}}, .norm2 = true}).values().norm2;
  if (before == 0) return space_.scale(out, 1, v);

  // The modes go round the kernel, which would divide their rounding errors by their eigenvalues.
  const FieldList modes = list_of(modes_);
  std::vector<Complex> components = space_.remove(v, modes);
  for (std::size_t i = 0; i < modes.size(); ++i) {
    components[i] *= std::copysign(1.0, mode_values_[i]);
  }
  const std::vector<double>& weights = approximation(tolerance).weights;
  space_.combine(v, solve_poles(v, tolerance),
                 std::vector<Complex>(weights.begin(), weights.end()));
  hermitian_.apply(v, {.result = &out});
  work_.flops += kernel_.flops();
  space_.add(out, modes, components);

  project(out, v, Chirality::gamma5);
  if (guarded_) require_length(before, std::pow(space_.norm(v), 2), tolerance);
  project(v, out, chirality);
}

void SignFunction::require_length(double before2, double after2, double tolerance) const {
  const double allowed = std::max(4 * tolerance, is_double() ? 1e-11 : 1e-4);
  if (!(std::abs(after2 - before2) <= allowed * before2)) {
    throw_out_of_range(
        fmt::format("changed a vector's length by {:.1e}", std::sqrt(after2 / before2) - 1));
  }
}

}  // namespace wcg
