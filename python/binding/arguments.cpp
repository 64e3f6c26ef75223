#include "arguments.h"

#include <algorithm>

namespace wilsoncg::python {

py::object from_arrays(const char* function) {
  return py::module_::import("wilsoncg._arrays").attr(function);
}

QuarkArgument::QuarkArgument(const py::object& given, const Extents& lattice, int spins) {
  if (py::isinstance<Quark>(given)) {
    quark_ = given.cast<const Quark*>();
  } else {
    numbers_.emplace(from_arrays("quark")(given, lattice, spins));
  }
}

Quark QuarkArgument::get() const {
  return numbers_ ? Quark::from_components(numbers_->lattice(), numbers_->spins(), numbers_->span())
                  : *quark_;
}

Options options_of(const py::kwargs& keywords) {
  Options options;
  for (const auto& [name, value] : keywords) {
    if (!value.is_none())
      options =
          options.with(name.cast<std::string>(), from_arrays("as_text")(value).cast<std::string>());
  }
  return options;
}

int index_among(const std::string& word, const std::vector<std::string>& choices,
                const std::string& what) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw Error(Error::Kind::input,
              py::str("{} must be one of {}, not {!r}").format(what, choices, word));
}

Boundary boundary_of(const std::string& word) {
  return static_cast<Boundary>(index_among(word, {"antiperiodic", "periodic"}, "boundary"));
}

GaugeAction gauge_action_of(const std::string& word) {
  return static_cast<GaugeAction>(
      index_among(word, {"wilson", "symanzik", "iwasaki"}, "gauge_action"));
}

std::string lattice_text(const Extents& lattice) {
  return py::str("{}x{}x{}x{}").format(lattice[0], lattice[1], lattice[2], lattice[3]);
}

}  // namespace wilsoncg::python
