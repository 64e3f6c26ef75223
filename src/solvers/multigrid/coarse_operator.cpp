#include "solvers/multigrid/coarse_operator.h"

#include <Eigen/LU>

namespace wcg::multigrid {
namespace {

std::unique_ptr<Field> make_matrices(const Basis& basis, int count, const Storage& storage) {
  const FieldType vectors = basis.coarse_vectors();
  return basis.coarse_backend().make_field(
      FieldType::columns(vectors.colours, count * vectors.components(), storage));
}

/// Of the classes along a direction that keep an aggregate's two neighbours apart. Faces do that
/// too, unless the aggregate is one site long.
int period_along(int mu, const Geometry& fine, const Geometry& coarse) {
  const int count = coarse.lattice()[mu];
  int period = fine.lattice()[mu] < 2 * count && count > 2 ? 3 : 2;
  while (count % period != 0) ++period;
  return period;
}

}  // namespace

Couplings::Couplings(const Basis& basis, Precision stored, double hopping_bound)
    : links(make_matrices(
          basis, coarse_steps,
          {.precision = stored, .range = stored == Precision::half ? hopping_bound : 1})),
      diagonal(make_matrices(basis, 1, {Precision::single})) {}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes both fields.
void Couplings::measure(const EvenOddOperator& fine, const Basis& basis) {
  const Geometry& lattice = fine.backend->geometry();
  Halves column(*fine.backend, fine.vectors.with(arithmetic_for(fine.vectors.precision())));
  Halves image(*fine.backend, column.type());
  const auto apply_to = [&](int n, const AggregateClass& where) {
    basis.column(n, where, column);
    fine.multiply(column, image);
  };
  const int size = diagonal->type().slices;
  for (int n = 0; n < size; ++n) {
    for (AggregateClass where{AggregateClass::by_parity, 2, 0}; where.remainder < 2;
         ++where.remainder) {
      apply_to(n, where);
      basis.restrict_into(image, where, 0, 1, *diagonal, n);
    }
    for (int mu = 0; mu < dimensions; ++mu) {
      // On two sites both steps lead to the same one, and the first takes it all.
      const double backward = lattice.lattice()[mu] == 2 ? 0 : 1;
      for (AggregateClass where{mu, period_along(mu, lattice, links->geometry()), 0};
           where.remainder < where.period; ++where.remainder) {
        apply_to(n, where);
        basis.restrict_into(image, where, +1, 1, *links, 2 * mu * size + n);
        basis.restrict_into(image, where, -1, backward, *links, (2 * mu + 1) * size + n);
      }
    }
  }
}

CoarseOperator::CoarseOperator(const Couplings& couplings, int sources) : couplings_(couplings) {
  Backend& backend = couplings.diagonal->backend();
  const FieldType& type = couplings.diagonal->type();
  diagonal_ = backend.make_field(type);
  odd_inverse_ = backend.make_field(type.on(Subset::odd));
  odd_sum_ = backend.make_field(
      {Kind::vector, 4, type.colours, 1, sources, Subset::odd, {Precision::single}});
}

// There are few matrices, so the host inverts them.
void CoarseOperator::set_mass(const MassChange& change) {
  scale_ = change.scale;
  const Geometry& geometry = diagonal_->geometry();
  const int size = diagonal_->type().slices;
  HostField host(geometry, diagonal_->type().with(Precision::double_));
  const auto change_each = [&](const auto& visit) {
    const auto change_site = [&](Index n, Index /*end*/) {
      const Site x = geometry.site(geometry.own_index(n));
      visit(x, Eigen::Map<Eigen::MatrixXcd>(&host.at<Complex>(x), size, size));
    };
    for_each_block(geometry.own_volume(), change_site, 1);
  };
  copy(*couplings_.diagonal, host);
  change_each([&](const Site& /*x*/, auto matrix) {
    matrix *= change.scale;
    for (int i = 0; i < size; ++i)
      matrix(i, i) += Complex(change.shift, i % 4 < 2 ? change.twist : -change.twist);
  });
  copy(host, *diagonal_);
  change_each([](const Site& x, auto matrix) {
    if (x.parity() == Parity::odd) matrix = matrix.inverse().eval();
  });
  copy(host, *odd_inverse_);
}

EvenOddOperator CoarseOperator::rows() const {
  const FieldType vectors = odd_sum_->type().on(Subset::even).times(1);
  const double site_flops = 8.0 * (coarse_steps + 1) * vectors.components() * vectors.components();
  return {&odd_sum_->backend(), vectors,
          site_flops * static_cast<double>(odd_sum_->geometry().lattice_volume()),
          std::bind_front(&CoarseOperator::apply, this)};
}

Sums CoarseOperator::apply(const Stencil& stencil, const Update& update) const {
  Backend& backend = odd_sum_->backend();
  const Field* const links = couplings_.links.get();
  if (stencil.form == Stencil::Form::multiply) {
    return backend.apply(
        {stencil.parity(), diagonal_.get(), stencil.local, links, stencil.neighbours, scale_},
        update);
  }
  // The inverse needs all the rows of a site, which no invocation of a shader has.
  if (stencil.hops) {
    Update sum{.result = odd_sum_.get()};
    if (stencil.local != nullptr) sum.terms = {{1.0, stencil.local}};
    backend.apply({Parity::odd, nullptr, nullptr, links, stencil.neighbours, -scale_}, sum);
  }
  return backend.apply(
      {Parity::odd, odd_inverse_.get(), stencil.hops ? odd_sum_.get() : stencil.local}, update);
}

}  // namespace wcg::multigrid
