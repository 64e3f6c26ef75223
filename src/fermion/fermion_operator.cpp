#include "fermion/fermion_operator.h"

#include "core/interruption.h"
#include "fermion/domain_wall.h"

namespace wcg {

// NOLINTBEGIN(misc-no-recursion): domain walls are built on a Wilson operator.
FermionOperator::FermionOperator(std::shared_ptr<ResidentLinks> links, const Action& action,
                                 Backend& backend, const Storage& storage)
    : links_(std::move(links)), action_(action), backend_(&backend), storage_(storage) {
  action.validate();
  geometry().require_depth(action.reach());
  hopping_ = links_->hopping_for(action);
  if (action.has_clover()) clover_ = links_->clover_for(action);
  if (action.is_domain_wall()) domain_wall_ = std::make_shared<DomainWall>(kernel(), action);
}

Sums FermionOperator::apply(const Stencil& stencil, const Update& update) const {
  if (domain_wall_) return domain_wall_->apply(stencil, update);
  stop_if_interrupted();
  return backend_->apply(terms_for(stencil), stencil, update);
}

QuarkField FermionOperator::import_source(QuarkField source) const {
  if (domain_wall_) return domain_wall_->import_source(source);
  return source;
}

ExportedSolution FermionOperator::export_solution(QuarkField solution) const {
  if (domain_wall_) return domain_wall_->export_solution(solution);
  return {std::move(solution)};
}

DiracTerms FermionOperator::hopping_terms() const {
  DiracTerms terms{action_, storage_};
  hopping_->provide(terms, *backend_);
  return terms;
}

void FermionOperator::build_terms() const {
  hopping_terms();
  if (!clover_) return;
  for (const Parity parity : both_parities)
    clover_->get(parity, false, *backend_, storage_.precision);
}

void FermionOperator::build_even_odd_terms() const {
  hopping_terms();
  if (!clover_) return;
  clover_inverse(Parity::odd);
  clover_->get(Parity::even, false, *backend_, storage_.precision);
  // Tuning needs this one too. Not every rank tunes, but all must agree on its range.
  if (geometry().is_split() && storage_.precision == Precision::half)
    clover_->get(Parity::odd, false, *backend_, storage_.precision);
}

DiracTerms FermionOperator::terms_for(const Stencil& stencil) const {
  DiracTerms terms = hopping_terms();
  if (!clover_) return terms;
  const bool solve = stencil.form == Stencil::Form::solve;
  if (solve) terms.clover_inverse = &clover_inverse(stencil.parity());
  if (solve && !action_.traits().takes_mu) return terms;
  for (const Parity parity : both_parities) {
    if (parity != stencil.parity() && !stencil.is_whole()) continue;
    terms.clover[static_cast<int>(parity)] =
        &clover_->get(parity, false, *backend_, storage_.precision);
  }
  return terms;
}

EvenOddOperator FermionOperator::rows() const {
  const Index site_flops =
      Index{action_.slices()} * (2 * action_.stencil_flops() + 4 * action_.spins() * colours);
  return {backend_, vectors(Subset::even),
          static_cast<double>(geometry().lattice_volume() * site_flops) / 2,
          std::bind_front(&FermionOperator::apply, *this)};
}

QuarkField FermionOperator::times(const QuarkField& x, bool adjoint) const {
  Halves in(*backend_, vectors(Subset::whole, x.sources()));
  Halves out(*backend_, in.type());
  copy(x, in);
  multiply(in, out, adjoint);
  return QuarkField::of(out);
}

void FermionOperator::hop(const Field& in, Field& out) const {
  for (const Parity parity : both_parities) {
    apply({Stencil::Form::multiply, &in.part(opposite(parity))},
          {.result = &out.part(parity),
           .factor = action_.is_staggered() ? 1 : 1 / action_.hopping_factor()});
  }
}

void FermionOperator::multiply(const Field& in, Field& out, bool adjoint) const {
  for (const Parity parity : both_parities) {
    apply({Stencil::Form::multiply, &in.part(opposite(parity)), &in.part(parity), adjoint},
          {.result = &out.part(parity)});
  }
}

// The heaviest pass of a solve, back and forth, so that the cache holds no more than it will then.
void FermionOperator::tune(int sources) const {
  if (domain_wall_) return kernel().tune(sources * action_.slices());
  if (geometry().is_split()) build_even_odd_terms();
  std::optional<Halves> trial;
  backend_->tune(hopping_terms(), sources, [&] {
    if (!trial) {
      trial.emplace(*backend_, vectors(Subset::whole, sources));
      for (const Parity parity : both_parities) backend_->apply({.result = &trial->part(parity)});
    }
    for (const Parity parity : both_parities) {
      Field* const here = &trial->part(parity);
      apply({Stencil::Form::multiply, &trial->part(opposite(parity)), here},
            {.result = here, .norm2 = true});
    }
  });
}

// NOLINTEND(misc-no-recursion)

}  // namespace wcg
