#include "hmc/overlap_matrix.h"

#include "core/stopwatch.h"
#include "lattice/site_random.h"

namespace wcg {
namespace {

constexpr int most_energy_rounds = 4;

}  // namespace

std::unique_ptr<SignFunction> make_force_sign(PhaseSpace& space, const Action& action) {
  // The norm of the hopping term is at most 8.
  const double scale = 4 - action.rho;
  const SignRange range{std::pow(least_forced_gap / scale, 2), std::pow(1 + 4 / scale, 2)};
  auto sign = std::make_unique<SignFunction>(space.dirac(Purpose::force, action.kernel()), range);
  sign->allow_any_spectrum();
  return sign;
}

std::unique_ptr<Field> whole_noise(const VectorSpace& space, const RandomStream& stream) {
  const Geometry& geometry = space.backend().geometry();
  QuarkField noise(geometry, 4);
  parallel_for(geometry.volume(), [&](Index index) {
    SiteRandom random(stream, geometry.global_index(index));
    for (Complex& value : std::span(noise.at(geometry.site(index)), noise.type().components())) {
      value = random.gaussian();
    }
  });
  auto vector = space.make();
  copy(noise, *vector);
  return vector;
}

OverlapMatrix::OverlapMatrix(QuarkContext& context, Purpose purpose, SignFunction& sign,
                             const Action& action)
    : context_(context),
      purpose_(purpose),
      overlap_(sign, action),
      squares_{ChiralSquare(overlap_, both_sectors[0]), ChiralSquare(overlap_, both_sectors[1])},
      source_(sign.space().make()),
      residual_(sign.space().make()),
      solution_(sign.space().make()) {}

double OverlapMatrix::solve(Chirality sector, const Field& b) {
  VectorSpace& space = overlap_.space();
  Backend& backend = space.backend();
  backend.finish();
  const WorkClock clock;
  const Index iterations_before = overlap_.sign().work().iterations;
  const auto outcome = [&](const FieldList& parts) {
    double product = 0;
    for (const Complex dot : space.dots(parts, *solution_)) product += dot.real();
    context_.iterations += overlap_.sign().work().iterations - iterations_before;
    context_.solver_seconds += clock.seconds();
    return product;
  };

  overlap_.sign().project(b, *source_, sector);
  space.scale(*residual_, 1, *source_);
  const double norm = space.norm(*source_);
  if (purpose_ == Purpose::force) {
    descend(sector, *solution_, context_.goals.force_tolerance * norm);
    return outcome({source_.get()});
  }

  const double target = context_.goals.energy_tolerance * norm;
  ChiralSquare precise(overlap_, sector);
  const auto step = space.make();
  Field* const x = solution_.get();
  backend.apply({.result = x});
  for (int round = 0; round < most_energy_rounds; ++round) {
    descend(sector, *step, target / 2);
    backend.apply({.result = x, .terms = {{1.0, x}, {1.0, step.get()}}});
    precise.apply(*x, {.result = residual_.get(), .factor = -1.0, .terms = {{1.0, source_.get()}}});
    // With the residual's share, the error is of second order in it.
    if (space.norm(*residual_) <= target) return outcome({source_.get(), residual_.get()});
  }
  throw NumericalError(
      "a solve for an energy has the true residual {:.1e}, and rounding keeps it above {}; raise "
      "`tol`",
      space.norm(*residual_) / norm, context_.goals.energy_tolerance);
}

void OverlapMatrix::descend(Chirality sector, Field& x, double target) {
  ChiralSquare& square = squares_[sector == both_sectors[0] ? 0 : 1];
  const auto outcome = square.solve(*residual_, x, target, context_.goals.max_iterations);
  if (outcome.converged) return;
  throw NumericalError(
      "an overlap solve did not converge in {} iterations; raise `max_iterations`, `steps` or the "
      "mass",
      outcome.residuals.size());
}

}  // namespace wcg
