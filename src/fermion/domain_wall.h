#pragma once

#include "fermion/fermion_operator.h"

namespace wcg {

/// The Moebius operator D = A - H K / 2, where A and K are polynomials in the step T along the
/// fifth dimension:
///
///     A = b (4 - m5) + 1 + (c (4 - m5) - 1) T,    K = b + c T.
///
/// Even-odd solves are for chi = A psi, so they see M = D A^-1 = 1 - H G / 2 with G = K A^-1. That
/// is better conditioned than D, and M chi - b is D's own residual.
class DomainWall {
 public:
  /// `wilson` is the action's kernel.
  DomainWall(FermionOperator wilson, const Action& action);

  /// Of M on one parity, or of D on the whole lattice.
  Sums apply(const Stencil& stencil, const Update& update);

  /// These two work on the host.
  QuarkField import_source(const QuarkField& eta) const;
  ExportedSolution export_solution(const QuarkField& chi) const;

 private:
  Sums apply_whole(const Field& in, const Update& update, bool adjoint);
  /// Scratch space of that type; the n-th, if several are in use.
  Field& scratch(const FieldType& type, int n = 0);

  FermionOperator wilson_;
  FifthDimension fifth_;
  SlicePolynomial k_;
  SlicePolynomial a_minus_k_;
  SlicePolynomial a_inverse_;
  SlicePolynomial g_;
  std::array<std::vector<std::unique_ptr<Field>>, 2> scratch_;
};

}  // namespace wcg
