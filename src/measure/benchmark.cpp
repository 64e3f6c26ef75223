#include "measure/benchmark.h"

#include <algorithm>
#include <functional>

#include "core/stopwatch.h"
#include "core/timing.h"
#include "solvers/conjugate_gradient.h"
#include "solvers/inner_system.h"
#include "solvers/overlap/sign_function.h"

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

int real_bytes(Precision precision) { return 2 << static_cast<int>(precision); }

int vector_bytes(const FieldShape& shape) {
  // A staggered vector keeps its scale in 16 bits.
  const int scale_bytes = shape.precision != Precision::half ? 0 : shape.spins > 1 ? 4 : 2;
  return shape.sources * (2 * shape.components() * real_bytes(shape.precision) + scale_bytes);
}

int hopping_bytes(const Action& action, const Storage& storage, const FieldShape& shape) {
  const int links = action.traits().smeared ? 16 : 8;
  const int clover_reals = action.has_clover() ? 72 : 0;
  return links * storage.link_reals * real_bytes(storage.link_precision()) +
         2 * vector_bytes(shape) +
         clover_reals * real_bytes(std::max(storage.precision, Precision::single));
}

}  // namespace

double seconds_per_call(int most_calls, const std::function<double(int calls)>& run,
                        const Communicator& ranks) {
  const auto slowest = [&](int calls) { return ranks.max(run(calls)); };
  return median_seconds(3, per_call(seconds_per_run, most_calls, slowest), ranks);
}

Timing time_hopping(const Placement& placement, const DiracData& data, const QuarkField& noise) {
  Backend& backend = *placement.backend;
  const auto dirac = backend.make_dirac(data, placement.storage, noise.sources());
  const FieldShape shape = noise.shape().with(placement.storage.precision);
  const auto in = backend.make_field(shape);
  const auto out = backend.make_field(shape);
  backend.upload(noise.half(Parity::even), *in);

  const double seconds = seconds_per_call(
      1000,
      [&](int calls) {
        return time_calls(backend, calls, [&] {
          dirac->apply({Stencil::Form::solve, Parity::odd, in.get()}, {.result = out.get()});
        });
      },
      backend.geometry().ranks());
  const double sites = sites_of_one_parity(backend);
  return {seconds, sites * noise.sources() * data.action.stencil_flops(),
          sites * hopping_bytes(data.action, placement.storage, shape)};
}

Timing time_cg_iteration(const Placement& placement, const DiracData& data,
                         const QuarkField& noise) {
  Backend& backend = *placement.backend;
  InnerSystem inner(placement, data, noise.sources());
  const KrylovSystem system = inner.view();
  ConjugateGradient cg(system);
  const auto start = system.make_vector();
  backend.upload(noise.half(Parity::even), *start);

  // Each run starts afresh and is short, so that the residual never underflows to zeros.
  const double seconds = seconds_per_call(
      40,
      [&](int calls) {
        backend.apply({.result = &system.increment});
        cg.restart(backend.apply(
            {.result = &system.residual, .terms = {{1.0, start.get()}}, .norm2 = true}));
        int left = calls;
        return time_calls(backend, calls, [&] {
          cg.step();
          if (--left == 0) cg.flush();
        });
      },
      backend.geometry().ranks());

  const FieldShape& shape = start->shape();
  const bool positive = system.matrix.is_positive();
  const int bytes = (positive ? 2 : 4) * hopping_bytes(data.action, placement.storage, shape) +
                    5 * vector_bytes(shape) + vector_bytes(system.increment.shape()) / 2;
  return {seconds, cg.flops_per_step(), sites_of_one_parity(backend) * bytes};
}

Timing time_sign_function(SignFunction& sign, const Storage& storage, const QuarkField& noise) {
  Backend& backend = sign.space().backend();
  const auto in = upload_whole(backend, noise, storage.precision);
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
                    11 * vector_bytes(in->shape());
  const Index iterations = sign.work().iterations - before.iterations;
  return {seconds, sign.work().flops - before.flops,
          sites_of_one_parity(backend) * static_cast<double>(iterations * bytes)};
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

}  // namespace wcg
