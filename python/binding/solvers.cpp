#include "arguments.h"

namespace wilsoncg::python {
namespace {

using namespace py::literals;

void require_converged(const Result& result, bool strict) {
  if (strict && !result.converged())
    throw Error(Error::Kind::numerical, "not converged: " + result.failure());
}

void bind_action(py::module_& module) {
  py::class_<Action>(module, "Action",
                     "A Dirac operator M, antiperiodic in time at first. It never changes.")
      .def_static("wilson", &Action::wilson, "kappa"_a, "M = 1 - kappa H")
      .def_static("clover", &Action::clover, "kappa"_a, "csw"_a, "Wilson's with the clover term.")
      .def_static("twisted", &Action::twisted, "kappa"_a, "mu"_a, "csw"_a = 0.0,
                  "That plus 2 i kappa mu g5.")
      .def_static("staggered", &Action::staggered, "mass"_a, "M = mass + D")
      .def_static("hisq", &Action::hisq, "mass"_a,
                  "The staggered one on HISQ's fat and long links.")
      .def_static("overlap", &Action::overlap, "mass"_a, "rho"_a = 1.4,
                  "With minus rho as the mass of its kernel.")
      .def_static("mobius", &Action::mobius, "mass"_a, "m5"_a = 1.8, "ls"_a = 12, "b"_a = 1.5,
                  "c"_a = 0.5, "Domain walls; Shamir's have b = 1 and c = 0.")
      .def(
          "with_boundary",
          [](const Action& action, const std::string& word) {
            return action.with_boundary(boundary_of(word));
          },
          "boundary"_a, "In time: 'antiperiodic' or 'periodic'.")
      .def("with_theta", &Action::with_theta, "theta"_a,
           "Phases across the three spatial boundaries, in units of pi.")
      .def("with_anisotropy", &Action::with_anisotropy, "xi0"_a, "nu"_a = 1.0,
           "csw_t"_a = py::none(), "For Wilson types; kappa stays as it is.")
      .def("with_naik_epsilon", &Action::with_naik_epsilon, "epsilon"_a,
           "HISQ's correction for a heavy quark.")
      .def("description", &Action::description, "Its name and parameters.")
      .def("spins", &Action::spins, "4, or 1 for staggered types.")
      .def("__repr__",
           [](const Action& action) { return "<Action: " + action.description() + ">"; });
}

QuarkArgument quark_for(const Solver& solver, const py::object& given) {
  return {given, solver.lattice(), solver.action().spins()};
}

auto product(Quark (Solver::*multiply)(const Quark&)) {
  return [multiply](Solver& solver, const py::object& x) {
    const QuarkArgument argument = quark_for(solver, x);
    return run([&] { return (solver.*multiply)(argument.get()); });
  };
}

void bind_solves(DeviceClass<Solver>& type) {
  type.def(
          "solve",
          [](Solver& solver, const Propagator& b, bool strict) {
            return run([&] {
              Propagator solved = solver.solve(b);
              require_converged(solved.result(), strict);
              return solved;
            });
          },
          "b"_a, "strict"_a = true, "For each column of some sources.")
      .def(
          "solve",
          [](Solver& solver, const py::object& b, bool strict) {
            const QuarkArgument argument = quark_for(solver, b);
            return run([&] {
              Solution solution = solver.solve(argument.get());
              require_converged(solution.result, strict);
              return solution;
            });
          },
          "b"_a, "strict"_a = true,
          "M x = b, for a Quark or an array (t, z, y, x, spin, colour).\n\nA solve that does not "
          "converge raises a NumericalError, unless `strict` is false.")
      .def(
          "propagator",
          [](Solver& solver, const Site& source, bool strict) {
            return run([&] {
              Propagator solved = solver.propagator(source);
              require_converged(solved.result(), strict);
              return solved;
            });
          },
          "source"_a = Site{}, "strict"_a = true, "From a point source on the site x, y, z, t.")
      .def(
          "solve_masses",
          [](Solver& solver, const py::object& b, const std::vector<Action>& actions, bool strict) {
            const QuarkArgument argument = quark_for(solver, b);
            return run([&] {
              std::vector<Solution> solutions = solver.solve_masses(argument.get(), actions);
              for (const Solution& each : solutions) require_converged(each.result, strict);
              return solutions;
            });
          },
          "b"_a, "actions"_a, "strict"_a = true,
          "For actions that differ from the solver's only in kappa, mass or mu.");
}

void bind_solver(py::module_& module) {
  DeviceClass<Solution>(module, "Solution", "The quark `x`, and the `result` of its solve.")
      .def_readonly("x", &Solution::x)
      .def_readonly("result", &Solution::result)
      .def("__repr__", [](const py::object& solution) {
        return py::str("Solution(x={!r}, result={!r})")
            .format(solution.attr("x"), solution.attr("result"));
      });
  DeviceClass<Spectrum>(module, "Spectrum",
                        "The lowest `eigenvalues` of M^dagger M, and orthonormal `vectors`. For "
                        "domain walls, each is ls of those in turn.")
      .def_property_readonly(
          "eigenvalues", [](const Spectrum& spectrum) { return as_array(spectrum.eigenvalues); })
      .def_property_readonly("vectors", [](const Spectrum& spectrum) { return spectrum.vectors; })
      .def("__repr__", [](const Spectrum& spectrum) {
        return py::str("<Spectrum: {}>").format(as_array(spectrum.eigenvalues));
      });

  const auto backend_name = [](const Solver& solver) {
    return std::array{"auto", "fragment", "compute", "cpu"}.at(static_cast<int>(solver.backend()));
  };
  DeviceClass<Solver> type(
      module, "Solver", "One Dirac operator on one gauge field, whose links stay on the device.");
  bind_solves(type);
  type.def(py::init([](const GaugeField& gauge, const Action& action, const py::kwargs& keywords) {
             const Options options = options_of(keywords);
             return run([&] { return Solver(gauge, action, options); });
           }),
           "gauge"_a, "action"_a,
           "The options are tol, max_iterations, backend, device, method, precision, "
           "expected_calls, deflation, correction and check.")
      .def("apply", product(&Solver::apply), "x"_a, "M x")
      .def("apply_adjoint", product(&Solver::apply_adjoint), "x"_a, "M^dagger x")
      .def("hop", product(&Solver::hop), "x"_a, "The hopping term H, or the staggered D, on x.")
      .def(
          "spectrum",
          [](Solver& solver, int count, double tolerance) {
            return run([&] { return solver.spectrum(count, tolerance); });
          },
          "count"_a, "tolerance"_a = 1e-8, "The lowest eigenvalues and vectors of M^dagger M.")
      .def(
          "set_action",
          [](Solver& solver, const Action& action) {
            run_for_effect([&] { solver.set_action(action); });
          },
          "action"_a,
          "Turns to another kappa, mass or mu, and keeps the links and multigrid's set-up.")
      .def("action", &Solver::action, "The present one.")
      .def("lattice", &Solver::lattice, "The extents x, y, z, t.")
      .def("backend", backend_name, "'fragment', 'compute' or 'cpu'.")
      .def("renderer", &Solver::renderer, "The name of the GPU, software renderer or CPU.")
      .def("__repr__", [=](const Solver& solver) {
        return py::str("<Solver for {}, on {}; {}, {}>")
            .format(solver.action().description(), lattice_text(solver.lattice()),
                    backend_name(solver), solver.renderer());
      });
}

void bind_chain(py::module_& module) {
  DeviceClass<Chain>(module, "Chain",
                     "A Markov chain of gauge fields, whose links stay on the device.")
      .def_static(
          "heat_bath",
          [](const GaugeField& start, double beta, std::uint64_t seed, int overrelaxations,
             const std::string& gauge_action, const py::kwargs& keywords) {
            const GaugeAction action = gauge_action_of(gauge_action);
            const Options options = options_of(keywords);
            return run([&] {
              return Chain::heat_bath(start, beta, seed, overrelaxations, options, action);
            });
          },
          "start"_a, "beta"_a, "seed"_a = 1, "overrelaxations"_a = 3, "gauge_action"_a = "wilson",
          "Quenched. A step is a sweep of heat bath and several of over-relaxation.")
      .def_static(
          "hmc",
          [](const GaugeField& start, double beta, const Action& action, std::uint64_t seed,
             std::optional<int> flavours, double length, std::optional<int> steps,
             const std::vector<double>& hasenbusch, int unjudged, int tuned, int order,
             const std::string& gauge_action,
             const std::vector<std::pair<Action, int>>& further_quarks, int stout_steps,
             double stout_rho, const std::vector<int>& hasenbusch_steps,
             std::optional<int> gauge_steps, double force_tol, const py::kwargs& keywords) {
            const HmcSettings settings{
                flavours,       length,      steps,     hasenbusch,
                unjudged,       tuned,       order,     gauge_action_of(gauge_action),
                further_quarks, stout_steps, stout_rho, hasenbusch_steps,
                gauge_steps,    force_tol};
            const Options options = options_of(keywords);
            return run([&] { return Chain::hmc(start, beta, action, seed, settings, options); });
          },
          "start"_a, "beta"_a, "action"_a, "seed"_a = 1, "flavours"_a = py::none(),
          "length"_a = 1.0, "steps"_a = py::none(), "hasenbusch"_a = std::vector<double>(),
          "unjudged"_a = 0, "tuned"_a = 0, "order"_a = 2, "gauge_action"_a = "wilson",
          "further_quarks"_a = py::tuple(), "stout_steps"_a = 0, "stout_rho"_a = 0.1,
          "hasenbusch_steps"_a = std::vector<int>(), "gauge_steps"_a = py::none(),
          "force_tol"_a = 1e-6,
          "With dynamical quarks; a step is a trajectory.\n\nThe first `unjudged` are accepted "
          "unless they are unstable. A cold or hot start needs some. The first `tuned` seek the "
          "steps, if those are not given. `further_quarks` are pairs of an action and its "
          "flavours.")
      .def(
          "advance",
          [](Chain& chain, std::int64_t steps) {
            py::dict history;
            for (const auto& [name, values] : run([&] { return chain.advance(steps); }))
              history[name.c_str()] = as_array(values);
            return history;
          },
          "steps"_a = 1, "Returns each observable, such as 'plaquette', after each step.")
      .def("steps", &Chain::steps, "Those taken so far.")
      .def(
          "field", [](const Chain& chain) { return run([&] { return chain.field(); }); },
          "The present one.")
      .def("__repr__", [](const Chain& chain) {
        return py::str("<Chain after {} steps>").format(chain.steps());
      });
}

}  // namespace

void bind_solvers(py::module_& module) {
  bind_action(module);
  bind_solver(module);
  bind_chain(module);
}

}  // namespace wilsoncg::python
