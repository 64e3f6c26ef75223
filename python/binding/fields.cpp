#include "arguments.h"

namespace wilsoncg::python {
namespace {

using namespace py::literals;
using Reals = std::array<double, 3>;

Overwrite overwrite_if(bool wanted) { return wanted ? Overwrite::yes : Overwrite::no; }

Directions directions_of(const std::string& word) {
  return static_cast<Directions>(index_among(word, {"all", "space"}, "directions"));
}

/// stout(), ape() or hyp(), with a word for the directions and keywords for the options.
template <typename Weights>
auto link_smearing(GaugeField (GaugeField::*smear)(Weights, int, Directions, const Options&)
                       const) {
  return [smear](const GaugeField& gauge, Weights weights, int steps, const std::string& word,
                 const py::kwargs& keywords) {
    const Directions directions = directions_of(word);
    const Options options = options_of(keywords);
    return run([&] { return (gauge.*smear)(weights, steps, directions, options); });
  };
}

/// What quarks and propagators have alike.
template <typename Vectors>
void bind_vectors(DeviceClass<Vectors>& type, const char* name) {
  type.def("lattice", &Vectors::lattice, "The extents x, y, z, t.")
      .def("spins", &Vectors::spins, "4, or 1 for staggered quarks.")
      .def(
          "save",
          [](const Vectors& vectors, const Path& path, bool overwrite) {
            run_for_effect([&] { vectors.save(path, overwrite_if(overwrite)); });
          },
          "path"_a, "overwrite"_a = false,
          "For NumPy if the name ends in .npy, and otherwise as SciDAC.")
      .def(
          "smeared",
          [](const Vectors& vectors, const GaugeField& gauge, int steps, double alpha,
             const Reals& momentum, const py::kwargs& keywords) {
            const Options options = options_of(keywords);
            return run([&] { return vectors.smeared(gauge, {steps, alpha, momentum}, options); });
          },
          "gauge"_a, "steps"_a, "alpha"_a = 0.25, "momentum"_a = Reals{},
          "Wuppertal smearing along those links, which favours a momentum in units of 2 pi / L.")
      .def("__repr__", [name](const Vectors& vectors) {
        return py::str("<{} on {}, spins={}>")
            .format(name, lattice_text(vectors.lattice()), vectors.spins());
      });
}

/// Lets numpy.asarray() and pickle take it.
void bind_array_protocol(const py::object& type) {
  type.attr("__array__") = from_arrays("array_of");
  type.attr("__reduce__") = from_arrays("pickled");
}

Noise noise_of(const std::string& word) {
  return static_cast<Noise>(index_among(word, {"z2", "z4", "gaussian"}, "kind"));
}

void bind_making_links(DeviceClass<GaugeField>& type) {
  type.def_static(
          "load",
          [](const Path& path, const std::optional<Extents>& lattice, bool ignore_checksum) {
            return run([&] {
              return GaugeField::load(path, lattice,
                                      ignore_checksum ? Checksum::ignore : Checksum::verify);
            });
          },
          "path"_a, "lattice"_a = py::none(), "ignore_checksum"_a = false,
          "The format is told from the content. Only a file that states no size needs `lattice`.")
      .def_static(
          "unit",
          [](const Extents& lattice) { return run([&] { return GaugeField::unit(lattice); }); },
          "lattice"_a, "Every link 1, on the even extents x, y, z, t.")
      .def_static(
          "random",
          [](const Extents& lattice, std::uint64_t seed) {
            return run([&] { return GaugeField::random(lattice, seed); });
          },
          "lattice"_a, "seed"_a = 1, "Independent Haar-distributed links.")
      .def_static(
          "from_numpy",
          [](const py::object& links) {
            const Numbers numbers(from_arrays("links")(links));
            return run([&] { return GaugeField::from_links(numbers.lattice(), numbers.span()); });
          },
          "links"_a, "Copies an array (t, z, y, x, mu, 3, 3), with mu in the order x, y, z, t.")
      .def(
          "tiled",
          [](const GaugeField& gauge, const Extents& lattice) {
            return run([&] { return gauge.tiled(lattice); });
          },
          "lattice"_a, "This field repeated periodically.")
      .def("stout", link_smearing(&GaugeField::stout), "rho"_a, "steps"_a = 1,
           "directions"_a = "all", "With stout links, in 'all' directions or in 'space'.")
      .def("ape", link_smearing(&GaugeField::ape), "alpha"_a, "steps"_a = 1, "directions"_a = "all",
           "With APE links, in 'all' directions or in 'space'.")
      .def("hyp", link_smearing(&GaugeField::hyp), "alphas"_a = std::vector{0.75, 0.6, 0.3},
           "steps"_a = 1, "directions"_a = "all",
           "With HYP links. The weights are from the outermost level inwards: three, or two in "
           "'space'.")
      .def(
          "gauge_fixed",
          [](const GaugeField& field, const std::string& word, double theta,
             const py::kwargs& keywords) {
            const auto gauge =
                static_cast<Gauge>(index_among(word, {"coulomb", "landau"}, "gauge"));
            const Options options = options_of(keywords);
            return run([&] { return field.gauge_fixed(gauge, theta, options); });
          },
          "gauge"_a, "theta"_a = 1e-14,
          "In 'coulomb' or 'landau' gauge, to that mean squared divergence.");
}

void bind_gauge_field(py::module_& module) {
  DeviceClass<GaugeField> type(module, "GaugeField",
                               "SU(3) links in double precision, which never change.");
  DeviceClass<Flow> flow(
      module, "Flow", "The last `field` of a Wilson flow, and what was measured at its `times`.");
  bind_making_links(type);
  bind_array_protocol(type);
  type.def(
          "flow",
          [](const GaugeField& gauge, double time, double step, const std::string& gauge_action,
             const py::kwargs& keywords) {
            const GaugeAction action = gauge_action_of(gauge_action);
            const Options options = options_of(keywords);
            return run([&] { return gauge.flow(time, step, options, action); });
          },
          "time"_a, "step"_a = 0.02, "gauge_action"_a = "wilson",
          "The Wilson flow, which shaders do in single precision.")
      .def(
          "wilson_loops",
          [](const GaugeField& gauge, int size, const py::kwargs& keywords) {
            const Options options = options_of(keywords);
            return as_array(run([&] { return gauge.wilson_loops(size, options); }));
          },
          "size"_a, "Means of Re tr / 3 of the r by t loops, at [r - 1, t - 1].")
      .def(
          "save",
          [](const GaugeField& gauge, const Path& path, const std::optional<std::string>& word,
             bool overwrite) {
            std::optional<Format> format;
            if (word)
              format = static_cast<Format>(index_among(
                  *word, {"nersc", "ildg", "scidac", "milc", "openqcd", "ddalphaamg", "npy"},
                  "format"));
            run_for_effect([&] { gauge.save(path, format, overwrite_if(overwrite)); });
          },
          "path"_a, "format"_a = py::none(), "overwrite"_a = false,
          "By default in the format that the extension names. Replacing another field needs "
          "`overwrite`.")
      .def(
          "link",
          [](const GaugeField& gauge, const Site& site, int mu) {
            return as_array(run([&] { return gauge.link(site, mu); })).attr("reshape")(3, 3);
          },
          "site"_a, "mu"_a, "From the site x, y, z, t.")
      .def("lattice", &GaugeField::lattice, "The extents x, y, z, t.")
      .def(
          "plaquette",
          [](const GaugeField& gauge) { return run([&] { return gauge.plaquette(); }); },
          "The mean of Re tr / 3, which is 1 on the unit field.")
      .def(
          "numpy",
          [](const GaugeField& gauge) {
            return to_numpy(gauge, {4, 3, 3});
          },
          "A copy, as an array (t, z, y, x, mu, 3, 3).")
      .def("__repr__", [](const GaugeField& gauge) {
        return "<GaugeField on " + lattice_text(gauge.lattice()) + ">";
      });

  flow.def_readonly("field", &Flow::field)
      .def_readonly("t0", &Flow::t0, "NaN if the flow stops short of it.")
      .def_readonly("w0", &Flow::w0, "NaN if the flow stops short of it.")
      .def("__repr__", [](const Flow& done) {
        return py::str("<Flow to time {:g}: charge {:.3f}, t0 {:.4g}>")
            .format(done.times.back(), done.charge.back(), done.t0);
      });
  for (const auto& [name, member] : {std::pair("times", &Flow::times),
                                     {"energy_plaquette", &Flow::energy_plaquette},
                                     {"energy_clover", &Flow::energy_clover},
                                     {"charge", &Flow::charge}}) {
    flow.def_property_readonly(
        name, [series = member](const Flow& done) { return as_array(done.*series); });
  }
}

void bind_quark_algebra(DeviceClass<Quark>& type) {
  const auto scaled = [](const Quark& quark, Complex factor) {
    return run([&] { return factor * quark; });
  };
  type.def(
          "__add__", [](const Quark& a, const Quark& b) { return run([&] { return a + b; }); },
          py::is_operator())
      .def(
          "__sub__", [](const Quark& a, const Quark& b) { return run([&] { return a - b; }); },
          py::is_operator())
      .def("__mul__", scaled, py::is_operator())
      .def("__rmul__", scaled, py::is_operator())
      .def("__neg__", [scaled](const Quark& quark) { return scaled(quark, -1); })
      .def(
          "__truediv__",
          [scaled](const Quark& quark, Complex divisor) { return scaled(quark, 1.0 / divisor); },
          py::is_operator())
      .def(
          "norm", [](const Quark& quark) { return run([&] { return quark.norm(); }); },
          "The Euclidean norm.")
      .def(
          "dot",
          [](const Quark& quark, const py::object& other) {
            const QuarkArgument argument(other, quark.lattice(), quark.spins());
            return run([&] { return quark.dot(argument.get()); });
          },
          "other"_a, "This quark's adjoint times the other.")
      .def(
          "dot_by_time",
          [](const Quark& quark, const py::object& other, const std::string& gamma,
             const Momentum& momentum) {
            const QuarkArgument argument(other, quark.lattice(), quark.spins());
            return as_array(
                run([&] { return quark.dot_by_time(argument.get(), gamma, momentum); }));
          },
          "other"_a, "gamma"_a = "1", "momentum"_a = Momentum{},
          "For each time, the sum over its slice of exp(-i p x) self^dagger G other.");
  type.def(
      "at",
      [](const Quark& quark, const Site& site, int spin, int colour) {
        return run([&] { return quark.at(site, spin, colour); });
      },
      "site"_a, "spin"_a, "colour"_a, "A component of the site x, y, z, t.");
  type.attr("__array_ufunc__") = from_arrays("ufunc_on_quark");
}

void bind_quark(py::module_& module) {
  DeviceClass<Quark> type(module, "Quark",
                          "A source or a solution, which never changes. Quarks can be added and "
                          "scaled; with an array, the outcome is an array.");
  bind_vectors(type, "Quark");
  bind_array_protocol(type);
  bind_quark_algebra(type);
  type.def_static(
          "point",
          [](const Extents& lattice, int spins, const Site& site, int spin, int colour) {
            return run([&] { return Quark::point(lattice, spins, site, spin, colour); });
          },
          "lattice"_a, "spins"_a = 4, "site"_a = Site{}, "spin"_a = 0, "colour"_a = 0,
          "1 in one component of the site x, y, z, t.")
      .def_static(
          "wall",
          [](const Extents& lattice, int spins, int time, int spin, int colour) {
            return run([&] { return Quark::wall(lattice, spins, time, spin, colour); });
          },
          "lattice"_a, "spins"_a = 4, "time"_a = 0, "spin"_a = 0, "colour"_a = 0,
          "The same on every site of a time slice.")
      .def_static(
          "noise",
          [](const Extents& lattice, int spins, const std::string& word, std::uint64_t seed,
             std::optional<int> time, std::optional<int> spin, std::optional<int> colour) {
            const Noise kind = noise_of(word);
            return run([&] {
              return Quark::noise(lattice, spins, kind, seed, {time, spin, colour});
            });
          },
          "lattice"_a, "spins"_a = 4, "kind"_a = "z4", py::kw_only(), "seed"_a,
          "time"_a = py::none(), "spin"_a = py::none(), "colour"_a = py::none(),
          "'z2', 'z4' or 'gaussian'. The last three dilute it; the pieces of one seed add up to "
          "its whole.")
      .def_static(
          "load",
          [](const Path& path, const Extents& lattice, int spins) {
            return run([&] { return Quark::load(path, lattice, spins); });
          },
          "path"_a, "lattice"_a, "spins"_a = 4, "From a NumPy or SciDAC file.")
      .def_static(
          "from_numpy",
          [](const py::object& components) {
            const Numbers numbers(from_arrays("quark")(components));
            return run([&] {
              return Quark::from_components(numbers.lattice(), numbers.spins(), numbers.span());
            });
          },
          "components"_a, "Copies an array (t, z, y, x, spin, colour).")
      .def(
          "numpy",
          [](const Quark& quark) {
            return to_numpy(quark, {quark.spins(), 3});
          },
          "A copy, as an array (t, z, y, x, spin, colour).");
}

void bind_contractions(DeviceClass<Propagator>& type) {
  type.def(
          "pion", [](const Propagator& s) { return as_array(run([&] { return s.pion(); })); },
          "At rest, by time from the origin.")
      .def(
          "rho", [](const Propagator& s) { return as_array(run([&] { return s.rho(); })); },
          "At rest, by time from the origin.")
      .def(
          "nucleon",
          [](const Propagator& s, const std::optional<Propagator>& down,
             const std::optional<std::string>& word) {
            const auto boundary = word ? std::optional(boundary_of(*word)) : std::nullopt;
            return as_array(run([&] { return s.nucleon(down, boundary); }));
          },
          "down"_a = py::none(), "boundary"_a = py::none(),
          "The proton of positive parity. A twisted mass needs the d quark, at -mu.\n\nOne from a "
          "file or an array needs its `boundary`, unless it starts at time 0.")
      .def(
          "meson",
          [](const Propagator& s, const std::string& gamma, const Momentum& momentum,
             const std::optional<Propagator>& antiquark,
             const std::optional<std::string>& source_gamma) {
            return as_array(run([&] { return s.meson(gamma, momentum, antiquark, source_gamma); }));
          },
          "gamma"_a = "g5", "momentum"_a = Momentum{}, "antiquark"_a = py::none(),
          "source_gamma"_a = py::none(),
          "Sums over each slice of exp(-i p x) tr[g5 G S (g5 G')^dagger A^dagger].\n\nBy default "
          "the antiquark A is this S, and G' at the source is G.")
      .def(
          "sequential_source",
          [](const Propagator& s, int time, const std::string& gamma, const Momentum& momentum) {
            return run([&] { return s.sequential_source(time, gamma, momentum); });
          },
          "time"_a, "gamma"_a = "g5", "momentum"_a = Momentum{},
          "exp(i p (x - origin)) G S(x) on that slice of the lattice, and zero elsewhere.");
}

void bind_propagator(py::module_& module) {
  DeviceClass<Propagator> type(
      module, "Propagator",
      "A quark for each spin and colour: sources, or their solutions. It never changes.");
  bind_vectors(type, "Propagator");
  bind_array_protocol(type);
  bind_contractions(type);
  type.def_static(
          "point",
          [](const Extents& lattice, int spins, const Site& site) {
            return run([&] { return Propagator::point(lattice, spins, site); });
          },
          "lattice"_a, "spins"_a = 4, "site"_a = Site{}, "The unit matrix on the site x, y, z, t.")
      .def_static(
          "wall",
          [](const Extents& lattice, int spins, int time) {
            return run([&] { return Propagator::wall(lattice, spins, time); });
          },
          "lattice"_a, "spins"_a = 4, "time"_a = 0, "The unit matrix on each site of a time slice.")
      .def_static(
          "load",
          [](const Path& path, const Extents& lattice, int spins, const Site& origin) {
            return run([&] { return Propagator::load(path, lattice, spins, origin); });
          },
          "path"_a, "lattice"_a, "spins"_a = 4, "origin"_a = Site{}, "From a NumPy or SciDAC file.")
      .def_static(
          "from_numpy",
          [](const py::object& components, const Site& origin) {
            const Numbers numbers(from_arrays("propagator")(components));
            return run([&] {
              return Propagator::from_components(numbers.lattice(), numbers.spins(), numbers.span(),
                                                 origin);
            });
          },
          "components"_a, "origin"_a = Site{}, "Copies an array like that of numpy().")
      .def(
          "numpy",
          [](const Propagator& s) {
            return to_numpy(s, {s.spins(), s.spins(), 3, 3});
          },
          "A copy, as an array (t, z, y, x, spin, spin, colour, colour), with the sink first.")
      .def_static(
          "stochastic_wall",
          [](const Extents& lattice, int spins, int time, const std::string& word,
             std::uint64_t seed) {
            const Noise kind = noise_of(word);
            return run(
                [&] { return Propagator::stochastic_wall(lattice, spins, time, kind, seed); });
          },
          "lattice"_a, "spins"_a = 4, "time"_a = 0, "kind"_a = "z4", py::kw_only(), "seed"_a,
          "Noise on a time slice. Its mesons at rest estimate the mean over point sources there.")
      .def("origin", &Propagator::origin, "The site that contractions count from.")
      .def("result", &Propagator::result, "Of the solves that made it.")
      .def(
          "column",
          [](const Propagator& s, int spin, int colour) {
            return run([&] { return s.column(spin, colour); });
          },
          "spin"_a, "colour"_a, "The quark for the source of that spin and colour.")
      .def("midpoint", &Propagator::midpoint,
           "Of domain walls: that to the middle of the fifth dimension, whose pion is j5q.");
}

void bind_result(py::module_& module) {
  py::class_<Result>(module, "Result", "How a solve went.")
      .def("converged", &Result::converged, "Whether the true residual is within the tolerance.")
      .def("failure", &Result::failure, "Why not, and what to do about that.")
      .def("true_residual", &Result::true_residual,
           "|b - M x| / |b|; of a propagator, the largest.")
      .def(
          "method",
          [](const Result& result) {
            return std::array{"cg", "bicgstab", "multigrid"}.at(static_cast<int>(result.method()));
          },
          "That the solve ended with.")
      .def(
          "precision",
          [](const Result& result) {
            return std::array{"half", "single", "double"}.at(static_cast<int>(result.precision()));
          },
          "That the inner solver ended with.")
      .def("iterations", &Result::iterations, "Of all inner solvers.")
      .def("corrections", &Result::corrections, "In double precision.")
      .def("seconds", &Result::seconds,
           "From the source being on the device to the solution being there.")
      .def("__repr__", [](const Result& result) {
        return py::str("<Result: {}converged, residual {:.2e} after {} iterations>")
            .format(result.converged() ? "" : "not ", result.true_residual(), result.iterations());
      });
}

}  // namespace

void bind_fields(py::module_& module) {
  bind_result(module);
  bind_gauge_field(module);
  bind_quark(module);
  bind_propagator(module);
  module.def(
      "gamma", [](const std::string& name) { return as_array(gamma(name)).attr("reshape")(4, 4); },
      "name"_a,
      "A 4x4 array in the DeGrand-Rossi basis: '1', 'g5', 'gx', ..., 'gxg5', ..., 'gxgy', ..., "
      "'gzgt'.");
}

}  // namespace wilsoncg::python
