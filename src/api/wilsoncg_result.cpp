#include "api/wilsoncg_state.h"

namespace wilsoncg {

bool Result::converged() const { return state().result.converged(); }

std::string Result::failure() const { return state().result.failure(); }

double Result::true_residual() const { return state().result.true_residual; }

Method Result::method() const { return static_cast<Method>(state().result.method); }

Precision Result::precision() const {
  return static_cast<Precision>(state().result.storage.precision);
}

std::int64_t Result::iterations() const { return state().result.iterations; }

std::int64_t Result::corrections() const { return state().result.corrections; }

double Result::seconds() const { return state().result.solve_seconds; }

}  // namespace wilsoncg
