#pragma once

#include <memory>
#include <utility>

#include "api/wilsoncg.h"
#include "api/wilsoncg_place.h"
#include "lattice/gauge_field.h"
#include "lattice/quark_field.h"
#include "solvers/solver.h"

// What lies behind the installed classes, and what their implementations share.
namespace wilsoncg::detail {

struct ActionState {
  wcg::Action action;
};

struct GaugeState : Stored<wcg::GaugeField> {
  using Stored::Stored;
  GaugeState(wcg::GaugeField field, std::string made_with)
      : Stored(std::move(field)), action(std::move(made_with)) {}

  /// As in io::WriteOptions, for a field that comes straight from a chain or a file.
  std::string action;
};

struct OptionsState {
  wcg::SolveOptions solve{};
  wcg::Goal goal{};
  Check check = Check::host;
};

/// One vector, or the columns of a propagator.
struct QuarkState : Stored<wcg::QuarkField> {
  using Stored::Stored;
  /// Negative until it is first asked for.
  mutable std::atomic<double> norm = -1;
};

struct PropagatorState {
  std::shared_ptr<const QuarkState> columns;
  Site origin;
  Result result;
  /// That it solves, unless it is a source or came from the caller.
  std::optional<wcg::Action> action{};
  /// Of domain walls.
  std::shared_ptr<const QuarkState> midpoint{};
};

struct ResultState {
  wcg::SolveResult result;
};

inline constexpr const char* overwrite_remedy = "choose another name, or ask to overwrite it";

template <typename State>
std::shared_ptr<const State> shared(State state) {
  return std::make_shared<const State>(std::move(state));
}

/// A GaugeField or a Quark, from the arguments of a Stored.
template <typename Installed, typename... Arguments>
Installed holding(Arguments&&... arguments) {
  using State = std::conditional_t<std::is_same_v<Installed, Quark>, QuarkState, GaugeState>;
  return Installed(std::make_shared<const State>(std::forward<Arguments>(arguments)...));
}

inline Result result_of(wcg::SolveResult result) {
  return Result(shared<ResultState>({std::move(result)}));
}

/// What a Solver or a Chain holds.
template <typename State>
State& in_use(const std::unique_ptr<State>& state) {
  if (!state) throw Error(Error::Kind::input, "this object has been moved from");
  return *state;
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
void require_count(std::size_t given, wcg::Index needed, const char* what,
                   const wcg::Geometry& geometry);
wcg::Site site_inside(const wcg::Geometry& geometry, const Site& x);

/// The installed enumerations list their values in the order of the internal ones.
template <typename Internal, typename Installed>
Internal internal_choice(Installed value, const char* what) {
  require_index(static_cast<int>(value), static_cast<int>(names_of(Internal{}).size()), what);
  return static_cast<Internal>(value);
}

}  // namespace wilsoncg::detail
