#pragma once

#include <pybind11/complex.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <filesystem>

#include "calls.h"

// Arrays cross as plain buffers, so that one build serves NumPy 1 and 2.
namespace wilsoncg::python {

using Path = std::filesystem::path;

py::object from_arrays(const char* function);

/// The numbers of an array that a function of wilsoncg._arrays has checked or made.
class Numbers {
 public:
  explicit Numbers(const py::buffer& array) : array_(array), info_(array.request()) {}

  const py::object& array() const { return array_; }
  std::span<Complex> span() const {
    return {static_cast<Complex*>(info_.ptr), static_cast<std::size_t>(info_.size)};
  }
  Extents lattice() const { return {extent(3), extent(2), extent(1), extent(0)}; }
  int spins() const { return extent(4); }

 private:
  int extent(int axis) const { return static_cast<int>(info_.shape[axis]); }

  py::object array_;
  py::buffer_info info_;
};

/// A field's numbers, with those axes at each site.
template <typename Field>
py::object to_numpy(const Field& field, const std::vector<int>& site_shape) {
  const Numbers numbers(from_arrays("empty")(field.lattice(), site_shape));
  run_for_effect([&] { field.copy_to(numbers.span()); });
  return numbers.array();
}

template <typename Values>
py::object as_array(const Values& values) {
  return py::module_::import("numpy").attr("array")(values);
}

/// A Quark, or an array for one of that shape.
class QuarkArgument {
 public:
  QuarkArgument(const py::object& given, const Extents& lattice, int spins);
  /// Within run().
  Quark get() const;

 private:
  const Quark* quark_ = nullptr;
  std::optional<Numbers> numbers_;
};

Options options_of(const py::kwargs& keywords);

/// The index of `word`, or an Error that lists the choices.
int index_among(const std::string& word, const std::vector<std::string>& choices,
                const std::string& what);

Boundary boundary_of(const std::string& word);
GaugeAction gauge_action_of(const std::string& word);

/// Such as "4x4x4x8".
std::string lattice_text(const Extents& lattice);

}  // namespace wilsoncg::python
