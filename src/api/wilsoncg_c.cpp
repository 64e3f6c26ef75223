#include "api/wilsoncg_c.h"

#include <algorithm>

#include "api/wilsoncg.h"
#include "core/text.h"
#include "core/version.h"

// NOLINTBEGIN(readability-identifier-naming): the names are C's.
struct wilsoncg_gauge {
  wilsoncg::GaugeField field;
};
struct wilsoncg_action {
  wilsoncg::Action action;
};
struct wilsoncg_solver {
  wilsoncg::Solver solver;
};
// NOLINTEND(readability-identifier-naming)

namespace wilsoncg::c {
namespace {

// Not a string, so that noting a lack of memory takes none.
thread_local std::array<char, 2048> last_message{};

wilsoncg_status failure(wilsoncg_status status, std::string_view message) {
  last_message[message.copy(last_message.data(), last_message.size() - 1)] = '\0';
  return status;
}

template <typename Body>
wilsoncg_status status_of(const Body& body) noexcept {
  try {
    body();
    return WILSONCG_OK;
  } catch (const Error& error) {
    constexpr std::array statuses{WILSONCG_BAD_INPUT, WILSONCG_NO_RESOURCES, WILSONCG_NOT_CONVERGED,
                                  WILSONCG_INTERNAL_ERROR, WILSONCG_INTERNAL_ERROR};
    return failure(statuses[static_cast<int>(error.kind())], error.what());
  } catch (const std::bad_alloc&) {
    return failure(WILSONCG_NO_RESOURCES, "out of host memory");
  } catch (...) {
    return failure(WILSONCG_INTERNAL_ERROR, "an unexpected exception");
  }
}

template <typename T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(Error::Kind::input, std::string("`") + name + "` is NULL");
  return pointer;
}

std::array<int, 4> four(const int* numbers, const char* name) {
  given(numbers, name);
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::span<const Complex> complex_numbers(const double* reals, std::size_t count, const char* name) {
  return {reinterpret_cast<const Complex*>(given(reals, name)), count};
}

std::span<Complex> room_for(double* reals, std::size_t count, const char* name) {
  return {reinterpret_cast<Complex*>(given(reals, name)), count};
}

template <typename Handle, typename Make>
wilsoncg_status create(Handle** handle, const Make& make) {
  return status_of([&] {
    given(handle, "the place for the handle");
    *handle = new Handle{make()};
  });
}

Options options_of(const char* text) {
  Options options;
  for (const std::string_view setting : wcg::split(text != nullptr ? text : "", " ,\t\n")) {
    if (setting.empty()) continue;
    const std::vector<std::string_view> sides = wcg::split(setting, "=");
    if (sides.size() != 2)
      throw Error(Error::Kind::input,
                  "an option is NAME=VALUE with no space, not '" + std::string(setting) + "'");
    options = options.with(sides[0], sides[1]);
  }
  return options;
}

Quark quark_for(const Solver& solver, std::span<const Complex> components) {
  const Quark quark = Quark::from_components(solver.lattice(), solver.action().spins(), components);
  if (!std::isfinite(quark.norm()))
    throw Error(Error::Kind::input, "the quark holds a NaN or an infinity");
  return quark;
}

}  // namespace

// C linkage makes these the functions that the header declares.
extern "C" {
#pragma GCC visibility push(default)

const char* wilsoncg_last_message() { return last_message.data(); }
const char* wilsoncg_version() { return wcg::version(); }

void wilsoncg_gauge_free(wilsoncg_gauge* gauge) { delete gauge; }
void wilsoncg_action_free(wilsoncg_action* action) { delete action; }
void wilsoncg_solver_free(wilsoncg_solver* solver) { delete solver; }

wilsoncg_status wilsoncg_gauge_load(const char* path, const int* lattice, wilsoncg_gauge** gauge) {
  return create(gauge, [&] {
    return GaugeField::load(given(path, "path"), lattice != nullptr
                                                     ? std::optional(four(lattice, "lattice"))
                                                     : std::nullopt);
  });
}

wilsoncg_status wilsoncg_gauge_from_links(const int* lattice, const double* links, size_t count,
                                          wilsoncg_gauge** gauge) {
  return create(gauge, [&] {
    return GaugeField::from_links(four(lattice, "lattice"), complex_numbers(links, count, "links"));
  });
}

wilsoncg_status wilsoncg_gauge_save(const wilsoncg_gauge* gauge, const char* path, int overwrite) {
  return status_of([&] {
    given(gauge, "gauge")
        ->field.save(given(path, "path"), {}, overwrite != 0 ? Overwrite::yes : Overwrite::no);
  });
}

wilsoncg_status wilsoncg_gauge_lattice(const wilsoncg_gauge* gauge, int* lattice) {
  return status_of([&] {
    std::ranges::copy(given(gauge, "gauge")->field.lattice(), given(lattice, "lattice"));
  });
}

wilsoncg_status wilsoncg_gauge_plaquette(const wilsoncg_gauge* gauge, double* plaquette) {
  return status_of(
      [&] { *given(plaquette, "plaquette") = given(gauge, "gauge")->field.plaquette(); });
}

wilsoncg_status wilsoncg_gauge_links(const wilsoncg_gauge* gauge, double* links, size_t count) {
  return status_of([&] { given(gauge, "gauge")->field.copy_to(room_for(links, count, "links")); });
}

wilsoncg_status wilsoncg_action_wilson(double kappa, wilsoncg_action** action) {
  return create(action, [&] { return Action::wilson(kappa); });
}

wilsoncg_status wilsoncg_action_clover(double kappa, double csw, wilsoncg_action** action) {
  return create(action, [&] { return Action::clover(kappa, csw); });
}

wilsoncg_status wilsoncg_action_twisted(double kappa, double mu, double csw,
                                        wilsoncg_action** action) {
  return create(action, [&] { return Action::twisted(kappa, mu, csw); });
}

wilsoncg_status wilsoncg_action_staggered(double mass, wilsoncg_action** action) {
  return create(action, [&] { return Action::staggered(mass); });
}

wilsoncg_status wilsoncg_action_hisq(double mass, wilsoncg_action** action) {
  return create(action, [&] { return Action::hisq(mass); });
}

wilsoncg_status wilsoncg_action_overlap(double mass, double rho, wilsoncg_action** action) {
  return create(action, [&] { return Action::overlap(mass, rho); });
}

wilsoncg_status wilsoncg_action_mobius(double mass, double m5, int ls, double b, double c,
                                       wilsoncg_action** action) {
  return create(action, [&] { return Action::mobius(mass, m5, ls, b, c); });
}

wilsoncg_status wilsoncg_action_set_boundary(wilsoncg_action* action, int periodic_in_time,
                                             const double* theta) {
  return status_of([&] {
    std::array<double, 3> phases{};
    if (theta != nullptr) std::copy_n(theta, phases.size(), phases.begin());
    Action& own = given(action, "action")->action;
    own = own.with_theta(phases).with_boundary(periodic_in_time != 0 ? Boundary::periodic
                                                                     : Boundary::antiperiodic);
  });
}

wilsoncg_status wilsoncg_solver_create(const wilsoncg_gauge* gauge, const wilsoncg_action* action,
                                       const char* options, wilsoncg_solver** solver) {
  return create(solver, [&] {
    return Solver(given(gauge, "gauge")->field, given(action, "action")->action,
                  options_of(options));
  });
}

wilsoncg_status wilsoncg_solver_set_action(wilsoncg_solver* solver, const wilsoncg_action* action) {
  return status_of(
      [&] { given(solver, "solver")->solver.set_action(given(action, "action")->action); });
}

wilsoncg_status wilsoncg_solve(wilsoncg_solver* solver, const double* b, double* x, size_t count,
                               wilsoncg_result* result) {
  return status_of([&] {
    Solver& own = given(solver, "solver")->solver;
    const std::span<Complex> room = room_for(x, count, "x");
    const auto [solution, outcome] = own.solve(quark_for(own, complex_numbers(b, count, "b")));
    solution.copy_to(room);
    if (result != nullptr)
      *result = {outcome.true_residual(), outcome.seconds(), outcome.iterations()};
    if (!outcome.converged()) throw Error(Error::Kind::numerical, outcome.failure());
  });
}

wilsoncg_status wilsoncg_apply(wilsoncg_solver* solver, int adjoint, const double* in, double* out,
                               size_t count) {
  return status_of([&] {
    Solver& own = given(solver, "solver")->solver;
    const Quark x = quark_for(own, complex_numbers(in, count, "in"));
    (adjoint != 0 ? own.apply_adjoint(x) : own.apply(x)).copy_to(room_for(out, count, "out"));
  });
}

wilsoncg_status wilsoncg_pion(wilsoncg_solver* solver, const int* source, double* pion,
                              size_t times) {
  return status_of([&] {
    Solver& own = given(solver, "solver")->solver;
    if (const int needed = own.lattice()[3]; times != static_cast<size_t>(needed))
      throw Error(Error::Kind::input, "`times` must be " + std::to_string(needed));
    given(pion, "pion");
    std::ranges::copy(own.propagator(four(source, "source")).pion(), pion);
  });
}

#pragma GCC visibility pop
}  // extern "C"
}  // namespace wilsoncg::c
