#include "solvers/multigrid/basis.h"

#include "solvers/multigrid/basis_kernels.h"

namespace wcg::multigrid {

Basis::Basis(Backend& fine_backend, const FieldType& fine, Backend& coarse_backend, int vectors,
             Precision stored)
    : coarse_backend_(&coarse_backend),
      backend_(fine_backend.for_wide_fields(fine_backend.geometry(), vectors / 2)),
      field_(backend_->make_field(FieldType::columns(vectors / 2, 2 * fine.colours, {stored}))) {}

Call Basis::call(std::vector<const Field*> inputs, Field& output,
                 std::vector<double> parameters) const {
  return {.inputs = std::move(inputs),
          .outputs = {&output},
          .parameters = std::move(parameters),
          .aggregates = coarse_backend_->geometry().block()};
}

// Kernels count aggregates from the rank's first.
std::vector<double> Basis::parameters_of(const AggregateClass& where) const {
  const int origin = where.direction == AggregateClass::by_parity
                         ? 0
                         : coarse_backend_->geometry().origin()[where.direction];
  const int remainder = (where.remainder + where.period - origin % where.period) % where.period;
  return {1.0 * where.direction, 1.0 * where.period, 1.0 * remainder};
}

void Basis::restrict(const Field& fine, Field& coarse) const {
  coarse_backend_->run(restriction_kernel, call({&fine, field_.get()}, coarse));
}

void Basis::prolong(const Field& coarse, Field& fine) const {
  fine.backend().run(prolongation_kernel,
                     call({field_.get(), &coarse}, fine, {1.0 * coarse.type().colours}));
}

void Basis::column(int n, const AggregateClass& where, Field& fine) const {
  std::vector<double> parameters = parameters_of(where);
  parameters.push_back(n);
  fine.backend().run(column_kernel, call({field_.get()}, fine, parameters));
}

void Basis::restrict_into(const Field& image, const AggregateClass& source, int side, double weight,
                          Field& matrices, int n) const {
  Call probe = call({&image, field_.get()}, matrices, parameters_of(source));
  probe.parameters.insert(probe.parameters.end(),
                          {1.0 * side, weight / matrices.type().storage.range});
  probe.direction = n;
  coarse_backend_->run(probe_kernel, probe);
}

void Basis::store(const Field& vector, const Field& squares, int pair, int element) {
  Call store = call({&vector, &squares}, *field_, {1.0 * pair});
  store.direction = element;
  backend_->run(store_kernel, store);
}

void Basis::clear() { appended_ = 0; }

// Gram-Schmidt on every aggregate at once. The vectors are much alike there, so their weights are
// corrected once.
void Basis::append(const Field& vector, Field& new_part) {
  if (appended_ == 0) return append_orthogonal(vector);
  Halves weights(*coarse_backend_, coarse_vectors());
  Halves correction(*coarse_backend_, coarse_vectors());
  const auto add = [](Field& sum, double own, const Field& addend) {
    for (const Parity parity : both_parities) {
      Field* const part = &sum.part(parity);
      sum.backend().apply({.result = part, .terms = {{own, part}, {1.0, &addend.part(parity)}}});
    }
  };
  restrict(vector, weights);
  prolong(weights, new_part);
  add(new_part, -1, vector);
  restrict(new_part, correction);
  add(weights, 1, correction);
  prolong(weights, new_part);
  add(new_part, -1, vector);
  append_orthogonal(new_part);
}

void Basis::append_orthogonal(const Field& vector) {
  Halves squares(*coarse_backend_, coarse_vectors());
  const int fine_colours = vector.type().colours;
  for (int n = 0; n < 2 * fine_colours && appended_ == 0; ++n) store(vector, squares, -1, n);
  coarse_backend_->run(squares_kernel, call({&vector, field_.get()}, squares));
  for (int c = 0; c < fine_colours; ++c)
    store(vector, squares, appended_ / 2, appended_ % 2 * fine_colours + c);
  ++appended_;
}

double Basis::flops() const {
  return 2.0 * field_->type().reals() * field_->type().slices *
         static_cast<double>(field_->geometry().lattice_volume());
}

}  // namespace wcg::multigrid
