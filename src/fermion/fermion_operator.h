#pragma once

#include <memory>

#include "fermion/resident_links.h"
#include "lattice/quark_field.h"
#include "solvers/even_odd.h"

namespace wcg {

class DomainWall;
class LinkDerivative;

/// A solution in the four dimensions of its source.
struct ExportedSolution {
  QuarkField x;
  /// Of domain walls: the quark field halfway between them.
  std::optional<QuarkField> midpoint{};
};

/// A Dirac operator M = A + B on resident links, which it follows as they change. It is cheap to
/// make and to copy. One of an overlap action is not applied, and only leads to its kernel().
/// fermion/domain_wall.h says what M is for domain walls.
class FermionOperator {
 public:
  /// The back end must be able to reach the links. Throws an InputError if the action is invalid.
  FermionOperator(std::shared_ptr<ResidentLinks> links, const Action& action, Backend& backend,
                  const Storage& storage = {});
  /// On links of its own.
  static FermionOperator on(Backend& backend, const std::shared_ptr<const GaugeField>& gauge,
                            const Action& action, const Storage& storage = {}) {
    return {ResidentLinks::on(backend, gauge, LinkFacts::of(*gauge), storage), action, backend,
            storage};
  }

  // NOLINTBEGIN(misc-no-recursion): the constructor asks for the kernel of domain walls.
  /// Others on the same links.
  FermionOperator with(const Action& other) const { return {links_, other, *backend_, storage_}; }
  FermionOperator in(Backend& backend, const Storage& storage) const {
    return {links_, action_, backend, storage};
  }
  FermionOperator kernel() const { return with(action_.kernel()); }
  // NOLINTEND(misc-no-recursion)

  const Action& action() const { return action_; }
  Backend& backend() const { return *backend_; }
  const Storage& storage() const { return storage_; }
  const Geometry& geometry() const { return backend_->geometry(); }
  const ResidentLinks& links() const { return *links_; }
  /// Those of the gauge field, smeared as the action asks.
  const Field& smeared_links() const { return links_->smeared(action_.smearing); }
  bool runs_like(const FermionOperator& other) const {
    return backend_ == other.backend_ && storage_ == other.storage_;
  }

  FieldType vectors(Subset subset, int sources = 1) const {
    return action_.vectors(subset, storage_.precision, sources);
  }
  std::unique_ptr<Field> make_vector(Subset subset, int sources = 1) const {
    return backend_->make_field(vectors(subset, sources));
  }

  /// Carries out `update` with the stencil's value as the operator's output.
  Sums apply(const Stencil& stencil, const Update& update) const;
  /// As a solver sees it.
  EvenOddOperator rows() const;
  /// Of a Wilson type: no matrix that joins two sites has a larger norm. That of 1 + gamma is 2.
  double hopping_bound() const { return 2 * action_.kappa * hopping_->bound(); }
  /// M x or M^dagger x, for a vector that travels from the host and back.
  QuarkField times(const QuarkField& x, bool adjoint = false) const;
  /// The same for vectors that are kept as two halves, where the back end can reach them.
  void multiply(const Field& in, Field& out, bool adjoint = false) const;
  /// H or D alone, as docs/conventions.md defines them.
  void hop(const Field& in, Field& out) const;

  /// Of an operator on the host: from the user's vectors to its own, and back.
  QuarkField import_source(QuarkField source) const;
  ExportedSolution export_solution(QuarkField solution) const;

  /// Adds that of factor Re(left^dagger B right), with `left` on the sites of that parity. The
  /// action must be isotropic and without phases.
  void add_derivative(LinkDerivative& derivative, double factor, Parity parity, const Field& left,
                      const Field& right) const;
  /// The same for A, with both vectors on one parity.
  void add_diagonal_derivative(LinkDerivative& derivative, double factor, const Field& left,
                               const Field& right) const;
  /// log |det A| on the odd sites, for an action with a clover term.
  double odd_log_determinant() const { return clover_->log_determinant(Parity::odd); }

  /// Builds the links that it hops along, which on several ranks all must do together.
  DiracTerms hopping_terms() const;
  /// The same for all that M needs.
  void build_terms() const;
  /// The same for all that its Schur complement needs.
  void build_even_odd_terms() const;
  /// Has the back end find its best way for that many vectors of one parity.
  void tune(int sources) const;
  /// As in DiracTerms.
  const Field& clover_inverse(Parity parity) const {
    return clover_->get(parity, true, *backend_, storage_.precision);
  }

 private:
  DiracTerms terms_for(const Stencil& stencil) const;

  std::shared_ptr<ResidentLinks> links_;
  Action action_;
  Backend* backend_;
  Storage storage_;
  std::shared_ptr<HoppingLinks> hopping_;
  std::shared_ptr<CloverTerm> clover_;
  std::shared_ptr<DomainWall> domain_wall_;
};

Kernels hopping_derivative_kernels();

}  // namespace wcg
