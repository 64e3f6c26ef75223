#pragma once

#include <memory>
#include <utility>

#include "api/wilsoncg.h"
#include "fermion/solve_options.h"
#include "lattice/gauge_field.h"
#include "lattice/quark_field.h"
#include "solvers/solver.h"

// What lies behind the installed classes, and what their implementations share.
namespace wilsoncg::detail {

struct ActionState {
  wcg::Action action;
};

struct GaugeState {
  std::shared_ptr<const wcg::GaugeField> field;
};

struct OptionsState {
  wcg::SolveOptions solve{};
  wcg::Goal goal{};
};

struct PropagatorState {
  wcg::QuarkField columns;
  Site source;
  Result result;
};

struct QuarkState {
  wcg::QuarkField field;
};

struct ResultState {
  wcg::SolveResult result;
};

inline constexpr const char* overwrite_remedy = "choose another name, or pass Overwrite::yes";

template <typename State>
std::shared_ptr<const State> shared(State state) {
  return std::make_shared<const State>(std::move(state));
}

/// Throws the exception that is being handled again, as an Error.
[[noreturn]] void rethrow_as_error();

/// What `body` returns. Every entry that can fail goes through this, so that only Errors get out.
template <typename Body>
auto guarded(const Body& body) {
  try {
    return body();
  } catch (const std::exception&) {
    rethrow_as_error();
  }
}

/// Each throws an Error unless its argument is in range.
void require_index(int index, int count, const char* what);
wcg::Site site_inside(const wcg::Geometry& geometry, const Site& x);

/// The installed enumerations list their values in the order of the internal ones.
template <typename Internal, typename Installed>
Internal internal_choice(Installed value, const char* what) {
  require_index(static_cast<int>(value), static_cast<int>(names_of(Internal{}).size()), what);
  return static_cast<Internal>(value);
}

}  // namespace wilsoncg::detail
