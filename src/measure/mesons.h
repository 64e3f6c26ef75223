#pragma once

#include <map>

#include "lattice/gamma.h"
#include "measure/correlator.h"

namespace wcg {

/// 1, g5, gx, ..., gxg5, ..., gxgy, ...
const Names& gamma_names();
SpinMatrix gamma_named(std::string_view name);

/// Traces of two sets of vectors, summed over time slices. A pass over them serves every pair of
/// gamma matrices that move the spins alike, and every momentum.
class MesonTraces {
 public:
  /// The back end must be able to reach both, and they must outlive this. Time and the phases of
  /// the momenta count from `origin`.
  MesonTraces(Backend& backend, const Field& quark, const Field& antiquark,
              const Coordinates& origin = {}, std::vector<Momentum> momenta = {{}});

  /// Of two Wilson propagators: tr[L S1 R^dagger S2^dagger], at the n-th momentum.
  ComplexCorrelator of_propagators(const SpinMatrix& left, const SpinMatrix& right, int n = 0);
  /// The sum over all sources of antiquark^dagger G quark. Staggered quarks ignore G.
  ComplexCorrelator of_vectors(const SpinMatrix& gammas = SpinMatrix::Identity(), int n = 0);

 private:
  /// By momentum, then by 4 * group + spin. The sources are summed in that many equal groups.
  using Products = std::vector<std::vector<ComplexCorrelator>>;
  const Products& products(int groups, int sink_flip, int source_flip);

  Backend& backend_;
  const Field& quark_;
  const Field& antiquark_;
  Coordinates origin_;
  std::vector<Momentum> momenta_;
  std::map<std::array<int, 3>, Products> products_;
};

Kernels meson_kernels();

}  // namespace wcg
