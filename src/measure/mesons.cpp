#include "measure/mesons.h"

#include "core/error.h"

namespace wcg {
namespace {

/// For each group of sources and each spin, the sum over colours and the group's sources of
/// quark(spin ^ sink_flip, group ^ source_flip) times the conjugate of antiquark(spin, group).
void spin_products_at(SiteCall& at) {
  const int spins = at.call.inputs[0]->type().spins;
  const auto size = static_cast<int>(at.parameter(0));
  const auto sink_flip = static_cast<int>(at.parameter(1));
  const auto source_flip = static_cast<int>(at.parameter(2));
  for (int group = 0; group < at.call.outputs[0]->type().sources; ++group) {
    std::array<Complex, 4> sums{};
    for (int n = 0; n < size; ++n) {
      const Complex* quark = at.vector_in(0, at.x, size * (group ^ source_flip) + n);
      const Complex* antiquark = at.vector_in(1, at.x, size * group + n);
      for (int i = 0; i < spins * colours; ++i)
        sums[i & (spins - 1)] += quark[i ^ sink_flip] * std::conj(antiquark[i]);
    }
    std::ranges::copy(sums, at.vector_out(0, group));
  }
}

Kernel spin_products_kernel(const char* name, int spins) {
  const FieldType vectors = FieldType::vectors(spins, Subset::whole, Precision::double_, 4);
  return {.name = name,
          .shader = "measure/spin_products.glsl",
          .on_host = spin_products_at,
          .domain = Kernel::Domain::sites,
          .inputs = {{"quark", vectors}, {"antiquark", vectors}},
          .outputs = {{"density", density_type(2)}},
          .parameters = {{"group_size", 2}, {"sink_flip", spins - 1.0}, {"source_flip", 1}},
          .variant = spins == 1 ? "STAGGERED" : "",
          .has_doubles = true};
}

const Kernel wilson_products_kernel = spin_products_kernel("mesons of Wilson quarks", 4);
const Kernel staggered_products_kernel = spin_products_kernel("mesons of staggered quarks", 1);

void add_multiple(ComplexCorrelator& sum, Complex factor, const ComplexCorrelator& term) {
  sum.resize(term.size());
  for (std::size_t t = 0; t < term.size(); ++t) sum[t] += factor * term[t];
}

}  // namespace

const Names& gamma_names() {
  static const Names names{"1",    "g5",   "gx",   "gy",   "gz",   "gt",   "gxg5", "gyg5",
                           "gzg5", "gtg5", "gxgy", "gxgz", "gxgt", "gygz", "gygt", "gzgt"};
  return names;
}

SpinMatrix gamma_named(std::string_view name) {
  const std::string& known = gamma_names()[index_of_name(name, gamma_names(), "a gamma matrix")];
  SpinMatrix product = SpinMatrix::Identity();
  for (std::size_t i = 1; i < known.size(); i += 2) {
    const auto mu = static_cast<int>(std::string_view("xyzt5").find(known[i]));
    product *= mu < dimensions ? gamma(mu) : gamma5();
  }
  return product;
}

MesonTraces::MesonTraces(Backend& backend, const Field& quark, const Field& antiquark,
                         const Coordinates& origin, std::vector<Momentum> momenta)
    : backend_(backend),
      quark_(quark),
      antiquark_(antiquark),
      origin_(origin),
      momenta_(std::move(momenta)) {
  if (quark.type() != antiquark.type() || quark.geometry() != antiquark.geometry())
    throw InputError("a meson needs two sets of vectors of the same shape");
}

ComplexCorrelator MesonTraces::of_propagators(const SpinMatrix& left, const SpinMatrix& right,
                                              int n) {
  if (quark_.type().spins != 4 || quark_.type().sources != 4 * colours)
    throw InputError("a Wilson propagator has 12 sources, one for each spin and colour");
  const GammaProduct sink(left);
  const GammaProduct source(right);
  const auto& by_spins = products(4, sink.flip, source.flip).at(n);
  ComplexCorrelator trace;
  for (int i = 0; i < 16; ++i)
    add_multiple(trace, sink.phases[i % 4] * std::conj(source.phases[i / 4]), by_spins[i]);
  return trace;
}

ComplexCorrelator MesonTraces::of_vectors(const SpinMatrix& gammas, int n) {
  const int spins = quark_.type().spins;
  const GammaProduct sink(spins == 1 ? SpinMatrix::Identity() : gammas);
  const auto& by_spin = products(1, sink.flip, 0).at(n);
  ComplexCorrelator sum;
  for (int spin = 0; spin < spins; ++spin) add_multiple(sum, sink.phases[spin], by_spin[spin]);
  return sum;
}

const MesonTraces::Products& MesonTraces::products(int groups, int sink_flip, int source_flip) {
  Products& found = products_[{groups, sink_flip, source_flip}];
  if (!found.empty()) return found;
  const FieldType& type = quark_.type();
  Halves density(backend_, density_type(groups, type.precision()));
  const int group_size = type.sources / groups;
  backend_.run(
      type.spins == 1 ? staggered_products_kernel : wilson_products_kernel,
      {{&quark_, &antiquark_}, {&density}, {1.0 * group_size, 1.0 * sink_flip, 1.0 * source_flip}});
  for (const Momentum& momentum : momenta_)
    found.push_back(sum_over_slices(density, origin_, momentum));
  return found;
}

Kernels meson_kernels() { return {&wilson_products_kernel, &staggered_products_kernel}; }

}  // namespace wcg
