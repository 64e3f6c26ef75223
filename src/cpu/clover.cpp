// The site-diagonal part of the clover and twisted-mass operators, A = C + i twist g5.

#include "cpu/clover.h"

#include <Eigen/LU>

#include "cpu/field_strength.h"
#include "cpu/twin.h"
#include "lattice/gamma.h"
#include "lattice/gauge_observables.h"

namespace wcg::cpu {
namespace {

constexpr int chiral_size = 2 * colours;
using ChiralMatrix = Eigen::Matrix<Complex, chiral_size, chiral_size>;
using PackedBlock = HermitianBlocks::value_type;

PackedBlock pack(const ChiralMatrix& block) {
  PackedBlock packed{};
  int next = chiral_size;
  for (int i = 0; i < chiral_size; ++i) {
    packed[i] = block(i, i).real();
    for (int j = 0; j < i; ++j) {
      packed[next++] = block(i, j).real();
      packed[next++] = block(i, j).imag();
    }
  }
  return packed;
}

std::array<ChiralMatrix, 2> unit_blocks() {
  return {ChiralMatrix::Identity(), ChiralMatrix::Identity()};
}

/// g_mu g_nu commutes with g5, so the term does not mix the upper spins with the lower.
std::array<ChiralMatrix, 2> clover_blocks(const GaugeField& gauge, const Action& action,
                                          const Site& x) {
  std::array<ChiralMatrix, 2> blocks = unit_blocks();
  for (int nu = 1; nu < dimensions; ++nu) {
    for (int mu = 0; mu < nu; ++mu) {
      const SpinMatrix sigma = gamma(mu) * gamma(nu);
      const ColourMatrix f = action.kappa * action.csw * field_strength(gauge, x, mu, nu);
      for (int a = 0; a < colours; ++a) {
        for (int b = 0; b < colours; ++b) {
          blocks[0].block<2, 2>(2 * a, 2 * b) -= f(a, b) * sigma.topLeftCorner<2, 2>();
          blocks[1].block<2, 2>(2 * a, 2 * b) -= f(a, b) * sigma.bottomRightCorner<2, 2>();
        }
      }
    }
  }
  return blocks;
}

Spinor times_blocks(const HermitianBlocks& blocks, const Spinor& psi) {
  Spinor product;
  for (int chirality = 0; chirality < 2; ++chirality) {
    const auto at = [chirality](auto& spinor, int i) -> auto& {
      return spinor(2 * chirality + i % 2, i / 2);
    };
    const double* below = blocks[chirality].data() + chiral_size;
    for (int i = 0; i < chiral_size; ++i) {
      Complex sum = blocks[chirality][i] * at(psi, i);
      for (int j = 0; j < i; ++j, below += 2) {
        const Complex element(below[0], below[1]);
        sum += element * at(psi, j);
        at(product, j) += std::conj(element) * at(psi, i);
      }
      at(product, i) = sum;
    }
  }
  return product;
}

/// Replaces each spinor by transform(spinor, clover field or null, row).
template <typename Transform>
void transform_rows(const DiracData& data, const Rows& rows, Complex* vectors,
                    const Transform& transform) {
  const CloverField* clover = data.clover[static_cast<int>(rows.parity)].get();
  for (Index row = rows.begin; row < rows.end; ++row) {
    Eigen::Map<Spinor> psi(vectors + Spinor::SizeAtCompileTime * (row - rows.begin));
    psi = transform(Spinor(psi), clover, row);
  }
}

/// (C + i twist g5) psi
Spinor twisted(const Spinor& psi, const CloverField* clover, Index row, double twist) {
  const Spinor untwisted = clover != nullptr ? times_blocks(clover->term[row], psi) : psi;
  return untwisted + Complex(0, twist) * (gamma5().diagonal().asDiagonal() * psi);
}

double signed_twist(const DiracData& data, const Rows& rows) {
  return rows.adjoint ? -data.action.twist() : data.action.twist();
}

}  // namespace

CloverField build_clover(const GaugeField& gauge, const Action& action, Parity parity) {
  const Index sites = gauge.geometry().half_volume();
  CloverField clover{HostArray<HermitianBlocks>(sites), HostArray<HermitianBlocks>(sites)};
  const bool open = has_open_boundary(gauge);
  parallel_for(sites, [&](Index row) {
    const Site x = gauge.geometry().site(parity, row);
    // As in openQCD, the field strength vanishes on an open boundary, where leaves are missing.
    const bool on_boundary = open && gauge.geometry().depth_in_time(x) == 0;
    const auto blocks = on_boundary ? unit_blocks() : clover_blocks(gauge, action, x);
    for (int chirality = 0; chirality < 2; ++chirality) {
      ChiralMatrix block = blocks[chirality];
      clover.term[row][chirality] = pack(block);
      if (action.traits().takes_mu) {
        block = block.lazyProduct(block).eval();
        block.diagonal().array() += action.twist() * action.twist();
      }
      clover.inverse[row][chirality] = pack(block.inverse());
    }
  });
  return clover;
}

void clover_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  transform_rows(data, rows, vectors, [](const Spinor& psi, const CloverField* clover, Index row) {
    return times_blocks(clover->term[row], psi);
  });
}

void inverse_clover_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  transform_rows(data, rows, vectors, [](const Spinor& psi, const CloverField* clover, Index row) {
    return times_blocks(clover->inverse[row], psi);
  });
}

void twisted_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  transform_rows(data, rows, vectors, [&](const Spinor& psi, const CloverField* clover, Index row) {
    return twisted(psi, clover, row, signed_twist(data, rows));
  });
}

// (C + i twist g5)^-1 = (C^2 + twist^2)^-1 (C - i twist g5)
void inverse_twisted_diagonal(const DiracData& data, const Rows& rows, Complex* vectors) {
  const double twist = signed_twist(data, rows);
  transform_rows(data, rows, vectors, [&](const Spinor& psi, const CloverField* clover, Index row) {
    const Spinor numerator = twisted(psi, clover, row, -twist);
    if (clover == nullptr) return Spinor(numerator / (1 + twist * twist));
    return times_blocks(clover->inverse[row], numerator);
  });
}

}  // namespace wcg::cpu
