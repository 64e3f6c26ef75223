#include "solvers/full_operator.h"

namespace wcg {

QuarkField residual_of(Dirac& dirac, const QuarkField& b, const QuarkField& x) {
  QuarkField residual(b.geometry(), b.spins(), b.sources());
  for (const Parity parity : both_parities) {
    dirac.apply(
        {Stencil::Form::multiply, parity, &x.half(opposite(parity)), &x.half(parity)},
        {.result = &residual.half(parity), .factor = -1.0, .terms = {{1.0, &b.half(parity)}}});
  }
  return residual;
}

QuarkField apply_dirac(Backend& backend, const DiracData& data, const Storage& storage,
                       const QuarkField& x, bool adjoint) {
  const auto dirac = backend.make_dirac(data, storage, x.sources());
  const FieldShape shape = x.shape().with(storage.precision);
  auto here = backend.make_field(shape);
  auto there = backend.make_field(shape);
  const auto result = backend.make_field(shape);
  backend.upload(x.half(Parity::even), *here);
  backend.upload(x.half(Parity::odd), *there);

  QuarkField product(x.geometry(), x.spins(), x.sources());
  for (const Parity parity : both_parities) {
    dirac->apply({Stencil::Form::multiply, parity, there.get(), here.get(), adjoint},
                 {.result = result.get()});
    backend.download(*result, product.half(parity));
    std::swap(here, there);
  }
  return product;
}

}  // namespace wcg
