#pragma once

#include <span>
#include <vector>

#include "fermion/solve_options.h"

namespace wcg::test {

/// Under the sanitizers, a driver's leaks and slowness would drown what they are for.
inline constexpr bool cpu_cases_only = WILSONCG_CPU_CASES_ONLY;

inline const ContextOptions on_cpu{BackendChoice::cpu};
inline const ContextOptions on_fragment{BackendChoice::fragment};
/// With its own doubles.
inline const ContextOptions on_compute{BackendChoice::compute, {}, CorrectionChoice::gpu};

/// The host first, then each stage. The device stays open, and keeps its shaders, for all tests.
inline std::span<Context> all_contexts() {
  static std::vector<Context> contexts = [] {
    std::vector<Context> made;
    for (const ContextOptions& options : {on_cpu, on_fragment, on_compute}) {
      if (made.empty() || !cpu_cases_only) made.emplace_back(options);
    }
    return made;
  }();
  return contexts;
}

inline std::span<Context> shader_contexts() { return all_contexts().subspan(1); }
inline Context& context_of(BackendChoice choice) {
  return *std::ranges::find(all_contexts(), choice, &Context::choice);
}
inline Context& host_context() { return context_of(BackendChoice::cpu); }

/// For tests with a parameter.
inline std::vector<BackendChoice> backend_choices() {
  if (cpu_cases_only) return {BackendChoice::cpu};
  return {BackendChoice::cpu, BackendChoice::fragment, BackendChoice::compute};
}

}  // namespace wcg::test
