#include "solvers/multigrid/cycle.h"

#include "solvers/noise.h"

namespace wcg::multigrid {
namespace {

constexpr int coarse_smoothing = 2;
constexpr Goal middle_goal{0.25, 8};
constexpr Goal coarsest_goal{0.25, 16};
// Each costs a pass in every later step.
constexpr std::size_t coarse_directions = 8;
// Cutting a low mode into aggregates raises its eigenvalue, so its correction comes out too small.
constexpr double over_correction = 1.25;

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): once for each level.
Cycle::Cycle(const EvenOddOperator& rows, const Hierarchy& hierarchy, int sources, int level)
    : basis_(hierarchy.level(level + 1).basis),
      smoother_(rows, sources, level == 0 ? hierarchy.shape().smoothing : coarse_smoothing,
                level == 0),
      coarse_(hierarchy.level(level + 1).couplings, sources),
      coarse_matrix_(coarse_.rows(), sources),
      coarse_b_(basis_.coarse_backend(), coarse_matrix_.type()),
      coarse_x_(basis_.coarse_backend(), coarse_matrix_.type()),
      next_(level + 2 < hierarchy.shape().levels()
                ? std::make_unique<Cycle>(coarse_.rows(), hierarchy, sources, level + 1)
                : nullptr),
      coarse_method_(coarse_matrix_, next_.get(), coarse_directions),
      coarse_solver_(coarse_method_, next_ ? middle_goal : coarsest_goal) {}

void Cycle::set_mass(const MassChange& change) {
  const LinearOperator& matrix = smoother_.matrix();
  const FieldType& type = matrix.type();
  const auto noise = matrix.backend().make_field(type.with(arithmetic_for(type.precision())));
  fill_with_noise(*noise, RandomStream({}, RandomUse::multigrid));
  adapt(change, *noise);
  forget();
}

void Cycle::forget() {
  for (Cycle* cycle = this; cycle != nullptr; cycle = cycle->next_.get())
    cycle->coarse_solver_.forget();
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level.
void Cycle::adapt(const MassChange& change, Field& noise) {
  coarse_.set_mass(change);
  basis_.restrict(noise, coarse_b_);
  if (next_) next_->adapt(change, coarse_b_.part(Parity::even));
  smoother_.adapt(noise);
}

// The inverse of the Schur complement is the even part of the full inverse.
SolveResult Cycle::solve(const Field& b, Field& x, const Goal& /*goal*/) {
  basis_.restrict(b, coarse_b_);
  const double coarse_flops = solve_coarse();
  basis_.prolong(coarse_x_, x);
  smoother_.smooth(b, x, over_correction);
  return {.flops = coarse_flops + 2 * basis_.flops() * b.type().sources + smoother_.flops()};
}

double Cycle::solve_coarse() {
  const EvenOddOperator rows = coarse_.rows();
  Field& b = coarse_b_.part(Parity::even);
  Field& x = coarse_x_.part(Parity::even);
  const Field* const odd_b = &coarse_b_.part(Parity::odd);
  Field* const odd_x = &coarse_x_.part(Parity::odd);
  rows.apply({.form = Stencil::Form::solve, .neighbours = &x, .local = odd_b, .hops = false},
             {.result = odd_x});
  rows.apply({Stencil::Form::multiply, odd_x},
             {.result = &b, .factor = -1.0, .terms = {{1.0, &b}}});
  const double flops = coarse_solver_.solve(b, x);
  rows.apply({Stencil::Form::solve, &x, odd_b}, {.result = odd_x});
  return flops + coarse_matrix_.flops();
}

}  // namespace wcg::multigrid
