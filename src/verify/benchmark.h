#pragma once

#include <functional>

#include "fermion/solve_plan.h"
#include "lattice/quark_field.h"

namespace wcg {

/// The cost of one run of a kernel, on all ranks together.
struct Timing {
  double seconds;
  double flops;
  /// The least that must cross the memory bus: each link and vector once.
  double bytes;
};

/// A quenched field of the Wilson action at beta 6.0.
struct BenchmarkField {
  static constexpr double beta = 6.0;
  static constexpr int sweeps = 40;

  static GaugeField make(Backend& backend, std::uint64_t seed);
  /// A quark that is light on it, so that a solve takes hundreds of iterations.
  static Action light_quark(ActionKind kind);
};

/// The median time of a call. `run` makes that many calls, and returns how long they took. Of
/// several ranks, the slowest counts.
double seconds_per_call(int most_calls, const std::function<double(int calls)>& run,
                        const Communicator& ranks = {});

/// One hopping term on one parity, with the inverse of the diagonal as a solve applies it, and a
/// barrier after it. `noise` is its input.
Timing time_hopping(const FermionOperator& dirac, const QuarkField& noise);

/// One iteration of conjugate gradient, without corrections.
Timing time_cg_iteration(const FermionOperator& dirac, const QuarkField& noise);

/// Restriction, prolongation and the coarse operator of each level, by name.
std::vector<std::pair<std::string, Timing>> time_multigrid(const FermionOperator& dirac,
                                                           const multigrid::Options& options,
                                                           int sources = 1);

class SignFunction;

/// One application of the overlap operator's sign function, to 1e-6 or in double precision 1e-12.
Timing time_sign_function(SignFunction& sign, const QuarkField& noise);

/// Bytes read plus bytes written per second, in a copy too large for the host's caches.
double host_copy_rate();

/// Makes the plan run each solve that many times after a warm-up, back to back so that a GPU keeps
/// its clock, and report the median time.
void repeat_solves(SolvePlan& plan, int repeats);

}  // namespace wcg
