#include "verify/benchmark.h"

#include <algorithm>
#include <functional>

#include "core/stopwatch.h"
#include "core/timing.h"
#include "fermion/overlap/sign_function.h"
#include "fermion/schur_complement.h"
#include "gauge/heat_bath.h"
#include "gauge/moving_links.h"
#include "solvers/conjugate_gradient.h"
#include "solvers/multigrid/hierarchy.h"
#include "solvers/noise.h"
#include "verify/verification.h"

namespace wcg {
namespace {

double sites_of_one_parity(const Backend& backend) {
  return static_cast<double>(backend.geometry().lattice_volume()) / 2;
}

constexpr double seconds_per_run = 0.02;

double time_calls(Backend& backend, int calls, const std::function<void()>& queue_call) {
  backend.finish();
  const Stopwatch clock;
  for (int call = 0; call < calls; ++call) queue_call();
  backend.finish();
  return clock.seconds();
}

void randomize(Field& field, std::uint64_t seed = 0) {
  copy(random_field(field.geometry(), field.type().with(Storage()), seed), field);
}

int real_bytes(Precision precision) { return 2 << static_cast<int>(precision); }

int vector_bytes(const FieldType& type) {
  // A staggered vector keeps its scale in 16 bits.
  const int scale_bytes = type.precision() != Precision::half ? 0 : type.spins > 1 ? 4 : 2;
  return type.parts() * (2 * type.components() * real_bytes(type.precision()) + scale_bytes);
}

int hopping_bytes(const Action& action, const Storage& storage, const FieldType& type) {
  const int links = action.traits().smeared ? 16 : 8;
  const int clover_reals = action.has_clover() ? 72 : 0;
  return links * storage.link_reals * real_bytes(storage.link_precision()) +
         2 * vector_bytes(type) + clover_reals * real_bytes(storage.precision);
}

}  // namespace

GaugeField BenchmarkField::make(Backend& backend, std::uint64_t seed) {
  GaugeField field = GaugeField::unit(backend.geometry());
  const auto links = backend.make_field(moving_link_type(backend));
  copy(field, *links);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    heat_bath_sweep(*links, beta, {.seed = seed}, sweep);
    overrelaxation_sweep(*links);
    overrelaxation_sweep(*links);
  }
  copy(*links, field);
  parallel_for(std::ssize(field.links()), [&](Index i) { reunitarize(field.links()[i]); });
  return field;
}

Action BenchmarkField::light_quark(ActionKind kind) {
  Action action = sample_action(kind);
  if (action.is_staggered() || action.is_domain_wall()) action.mass = 0.02;
  if (action.takes_kappa()) action.kappa = action.has_clover() ? 0.134 : 0.155;
  if (action.has_clover()) action.csw = 1.769;
  if (action.traits().takes_mu) action.mu = 0.01;
  return action;
}

double seconds_per_call(int most_calls, const std::function<double(int calls)>& run,
                        const Communicator& ranks) {
  const auto slowest = [&](int calls) { return ranks.max(run(calls)); };
  return median_seconds(3, per_call(seconds_per_run, most_calls, slowest), ranks);
}

Timing time_hopping(const FermionOperator& dirac, const QuarkField& noise) {
  Backend& backend = dirac.backend();
  dirac.tune(noise.sources());
  const auto in = dirac.make_vector(Subset::even, noise.sources());
  const auto out = dirac.make_vector(Subset::odd, noise.sources());
  copy(noise, *in);
  const FermionOperator hopping = dirac.action().is_domain_wall() ? dirac.kernel() : dirac;
  const double seconds = seconds_per_call(
      1000,
      [&](int calls) {
        return time_calls(backend, calls, [&] {
          hopping.apply({Stencil::Form::solve, in.get()}, {.result = out.get()});
        });
      },
      backend.geometry().ranks());
  const double sites = sites_of_one_parity(backend);
  return {seconds, sites * noise.type().elements() * dirac.action().stencil_flops(),
          sites * hopping_bytes(dirac.action(), dirac.storage(), in->type())};
}

Timing time_cg_iteration(const FermionOperator& dirac, const QuarkField& noise) {
  Backend& backend = dirac.backend();
  SchurComplement schur(dirac, noise.sources());
  ConjugateGradient cg(schur);
  const auto start = schur.make_vector();
  copy(noise, *start);

  // Each run starts afresh and is short, so that the residual never underflows to zeros.
  const double seconds = seconds_per_call(
      40,
      [&](int calls) {
        cg.begin(1, 0);
        cg.restart(backend.apply(
            {.result = &cg.residual(), .terms = {{1.0, start.get()}}, .norm2 = true}));
        int left = calls;
        return time_calls(backend, calls, [&] {
          cg.step();
          if (--left == 0) cg.flush();
        });
      },
      backend.geometry().ranks());

  const FieldType& type = start->type();
  const bool positive = schur.is_positive();
  // In a fifth dimension, each hopping term comes with a pass that reads and writes a vector.
  const int vectors = 5 + (type.slices > 1 ? 4 * 2 : 0);
  const int bytes = (positive ? 2 : 4) * hopping_bytes(dirac.action(), dirac.storage(), type) +
                    vectors * vector_bytes(type) + vector_bytes(cg.increment().type()) / 2;
  return {seconds, cg.flops_per_step(), sites_of_one_parity(backend) * bytes};
}

Timing time_sign_function(SignFunction& sign, const QuarkField& noise) {
  Backend& backend = sign.space().backend();
  const Storage& storage = sign.wilson().storage();
  const auto in = sign.space().make();
  copy(noise, *in);
  const auto out = sign.space().make();
  const double tolerance = storage.precision == Precision::double_ ? 1e-12 : 1e-6;
  SignWork before;
  const double seconds = seconds_per_call(
      10,
      [&](int calls) {
        return time_calls(backend, calls, [&] {
          before = sign.work();
          sign.apply(*in, *out, tolerance);
        });
      },
      backend.geometry().ranks());
  // Of each iteration without its shifts: the links twice, and eleven vectors.
  const int bytes = 2 * 8 * storage.link_reals * real_bytes(storage.link_precision()) +
                    11 * vector_bytes(in->type());
  const Index iterations = sign.work().iterations - before.iterations;
  return {seconds, sign.work().flops - before.flops,
          sites_of_one_parity(backend) * static_cast<double>(iterations * bytes)};
}

// On a basis and couplings that are noise, which saves the set-up and takes as long to apply.
std::vector<std::pair<std::string, Timing>> time_multigrid(const FermionOperator& dirac,
                                                           const multigrid::Options& options,
                                                           int sources) {
  const multigrid::Shape shape = multigrid::choose_shape(dirac.geometry(), options);
  const Precision stored = std::min(dirac.storage().precision, Precision::single);
  std::vector<std::pair<std::string, Timing>> timings;
  std::deque<multigrid::Hierarchy::Level> levels;
  EvenOddOperator finer = dirac.rows();
  for (int n = 1; n < shape.levels(); ++n) {
    auto& level = levels.emplace_back(*finer.backend, finer.vectors, shape.lattices[n],
                                      shape.vectors, stored, 1);
    const FieldType type = finer.vectors.with(arithmetic_for(finer.vectors.precision()));
    Halves vector(*finer.backend, type);
    for (int k = 0; k < shape.vectors; ++k) {
      for (const Parity parity : both_parities) {
        Field& part = vector.part(parity);
        n == 1 ? fill_with_noise(part, RandomStream({}, RandomUse::noise, k)) : randomize(part, k);
      }
      level.basis.append_orthogonal(vector);
    }
    randomize(*level.couplings.links);
    randomize(*level.couplings.diagonal);
    multigrid::CoarseOperator coarse(level.couplings, sources);
    coarse.set_mass({});

    const auto fine = finer.backend->make_field(type.times(sources));
    Halves in(*level.backend, level.basis.coarse_vectors(sources));
    Halves out(*level.backend, in.type());
    randomize(in);
    const auto add = [&](std::string_view what, double flops, double bytes,
                         const std::function<void()>& work) {
      const double seconds = seconds_per_call(
          1000, [&](int calls) { return time_calls(*level.backend, calls, work); },
          dirac.geometry().ranks());
      timings.push_back({fmt::format("{}_{}", what, n + 1), {seconds, sources * flops, bytes}});
    };
    // A complex product takes 8 flops, and reads 2 reals of a matrix.
    const double matrix_bytes = real_bytes(stored) / 4.0;
    const double transfer_bytes = level.basis.flops() * matrix_bytes +
                                  sites_of_one_parity(*finer.backend) * vector_bytes(fine->type());
    add("prolongation", level.basis.flops(), transfer_bytes,
        [&] { level.basis.prolong(in, *fine); });
    add("restriction", level.basis.flops(), transfer_bytes,
        [&] { level.basis.restrict(*fine, out); });
    finer = coarse.rows();
    add("coarse_operator", finer.flops,
        finer.flops * (coarse_steps * matrix_bytes + 1) / (coarse_steps + 1),
        [&] { finer.multiply(in, out); });
  }
  return timings;
}

double host_copy_rate() {
  constexpr Index count = Index{1} << 24;
  HostArray<double> original(count);
  HostArray<double> copy(count);
  parallel_for(count, [&](Index i) { original[i] = static_cast<double>(i); });
  const double seconds = seconds_per_call(10, [&](int calls) {
    const Stopwatch clock;
    for (int call = 0; call < calls; ++call)
      parallel_for(count, [&](Index i) { copy[i] = original[i]; });
    return clock.seconds();
  });
  return 2 * count * sizeof(double) / seconds;
}

void repeat_solves(SolvePlan& plan, int repeats) {
  plan.run = [repeats](Solver& solver, const Field& b, Field& x, const Goal& goal) {
    std::optional<QuarkField> guess;
    if (goal.has_guess) guess = QuarkField::of(x);
    SolveResult result;
    const auto solve_once = [&] {
      if (guess) copy(*guess, x);
      result = solver.solve(b, x, goal);
      return result.solve_seconds;
    };
    const double seconds = median_seconds(repeats, solve_once, b.geometry().ranks());
    result.solve_seconds = seconds;
    return result;
  };
}

}  // namespace wcg
