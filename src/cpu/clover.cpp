// The site-diagonal part of the clover and twisted-mass operators, A = C + i twist g5.

#include "cpu/reference_operator.h"
#include "lattice/gamma.h"

namespace wcg::cpu {
namespace {

constexpr int chiral_size = 2 * colours;

Spinor times_blocks(const Field* field, Index row, const Spinor& psi) {
  const auto& blocks = static_cast<const HostField&>(*field);
  Spinor product;
  for (int chirality = 0; chirality < 2; ++chirality) {
    const HermitianBlock& block = blocks.values<HermitianBlock>()[chirality * blocks.sites() + row];
    const auto at = [chirality](auto& spinor, int i) -> auto& {
      return spinor(2 * chirality + i % 2, i / 2);
    };
    const double* below = block.data() + chiral_size;
    for (int i = 0; i < chiral_size; ++i) {
      Complex sum = block[i] * at(psi, i);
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

/// Replaces each spinor by transform(spinor, row).
template <typename Transform>
void transform_rows(const Rows& rows, Complex* vectors, const Transform& transform) {
  for (Index row = rows.begin; row < rows.end; ++row) {
    Eigen::Map<Spinor> psi(vectors + Spinor::SizeAtCompileTime * (row - rows.begin));
    psi = transform(Spinor(psi), row);
  }
}

void multiply_rows(const Field* blocks, const Rows& rows, Complex* vectors) {
  transform_rows(rows, vectors,
                 [&](const Spinor& psi, Index row) { return times_blocks(blocks, row, psi); });
}

/// By C + i sign twist g5, or by its adjoint.
void twist_rows(const DiracTerms& terms, const Rows& rows, double sign, Complex* vectors) {
  const Field* clover = terms.clover[static_cast<int>(rows.parity)];
  const Complex twist(0, (rows.adjoint ? -sign : sign) * terms.action.twist());
  transform_rows(rows, vectors, [&](const Spinor& psi, Index row) -> Spinor {
    const Spinor untwisted = clover != nullptr ? times_blocks(clover, row, psi) : psi;
    return untwisted + twist * (gamma5().diagonal().asDiagonal() * psi);
  });
}

}  // namespace

void clover_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  multiply_rows(terms.clover[static_cast<int>(rows.parity)], rows, vectors);
}

void inverse_clover_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  multiply_rows(terms.clover_inverse, rows, vectors);
}

void twisted_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  twist_rows(terms, rows, 1, vectors);
}

// (C + i twist g5)^-1 = (C^2 + twist^2)^-1 (C - i twist g5)
void inverse_twisted_diagonal(const DiracTerms& terms, const Rows& rows, Complex* vectors) {
  twist_rows(terms, rows, -1, vectors);
  if (terms.clover_inverse != nullptr) return multiply_rows(terms.clover_inverse, rows, vectors);
  const double denominator = 1 + std::pow(terms.action.twist(), 2);
  transform_rows(rows, vectors,
                 [&](const Spinor& psi, Index /*row*/) -> Spinor { return psi / denominator; });
}

}  // namespace wcg::cpu
