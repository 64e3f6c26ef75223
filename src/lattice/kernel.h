#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lattice/host_field.h"
#include "lattice/random_stream.h"
#include "lattice/sums.h"

namespace wcg {

/// The arguments of one run of a Kernel, in the order in which it lists them.
struct Call {
  std::vector<const Field*> inputs;
  /// One may also be an input, if each site reads only what no other site writes.
  std::vector<Field*> outputs{};
  std::vector<double> parameters{};
  int direction = 0;
  std::optional<RandomStream> random{};
  /// By default it runs on every site of its first output, or of the lattice.
  std::optional<Parity> parity{};
  /// By default it computes in the finest precision among its fields.
  bool in_double = false;
  /// For a kernel between a lattice and its aggregates: how many of those a rank has each way. Its
  /// shader finds its inputs through shaders/gpu/any_lattice.glsl.
  std::optional<Extents> aggregates{};

  bool runs_on(Parity sites) const {
    return parity ? sites == *parity : outputs.empty() || outputs[0]->type().covers(sites);
  }
};

/// What the CPU function of a Kernel sees at one site or link.
struct SiteCall {
  const Call& call;
  Site x;
  /// The link's direction, or else that of the call.
  int mu;
  SumValues sums{};

  // The back end has checked these casts.
  const HostField& input(int n) const { return static_cast<const HostField&>(*call.inputs[n]); }
  HostField& output(int n) const { return static_cast<HostField&>(*call.outputs[n]); }
  /// The components of one source of a vector, which may be kept as Halves.
  const Complex* vector_in(int n, const Site& site, int source) const {
    return host_element<Complex>(*call.inputs[n], site, source);
  }
  Complex* vector_out(int n, int source) const {
    return host_element<Complex>(*call.outputs[n], x, source);
  }
  double parameter(int n) const { return call.parameters[n]; }
  const Geometry& geometry() const {
    return (call.inputs.empty() ? call.outputs[0] : call.inputs[0])->geometry();
  }
};

/// Work at each site or link, as a shader and as a CPU function that is written from the formula.
/// Backend::run() takes care of parities, spare textures, ghosts and sums.
///
/// A shader sees input NAME as the textures NAME_here and NAME_there, on its own parity and on the
/// other. It writes the outputs by their names, and its sums to `addends`.
struct Kernel {
  enum class Domain {
    sites,
    links,
    /// The links of the call's direction.
    direction,
    /// The same, one parity after the other, so that it may change the links that it reads.
    checkerboard
  };
  /// `verify` calls it with random fields of these types, and with these numbers.
  struct Argument {
    const char* name;
    FieldType type;
    /// Of an input: whether its ghosts must be fetched. Those of links are always valid.
    bool read_at_neighbours = false;
  };
  struct Parameter {
    const char* name;
    double sample;
  };

  const char* name;
  std::string_view shader;
  void (*on_host)(SiteCall&);
  Domain domain;
  std::vector<Argument> inputs;
  std::vector<Argument> outputs{};
  std::vector<Parameter> parameters{};
  /// A macro for a shader that serves several kernels.
  std::string_view variant{};
  /// GLSL for its macro TABLE, so that both forms can follow one table.
  std::string table{};
  bool has_sums = false;
  bool is_random = false;
  /// How many invocations may share the sum at one texel; see shaders/gpu/long_sum.glsl.
  int helpers = 1;
  /// Whether the shader is also right in double precision.
  bool has_doubles = false;
  /// Whether rounding alone can change its result a lot at a few sites.
  bool has_outliers = false;

  bool takes_one_direction() const { return domain >= Domain::direction; }
};

using Kernels = std::vector<const Kernel*>;

}  // namespace wcg
