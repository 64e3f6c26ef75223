#pragma once

#include "lattice/backend.h"

// What flow, heat bath and molecular dynamics do to links that stay on their back end.
//
// The derivative of a function S of the links is the element D of the algebra, at each link, with
// which U -> exp(w) U changes S by Re tr(D^dagger w).
namespace wcg {

/// Two rows in single precision where the back end has that, and else doubles.
FieldType moving_link_type(const Backend& backend);

/// W, the sum over plaquettes of 1 - Re tr / 3, as the first of its numbers.
Sums plaquette_action(const Field& links);
/// Waits for that.
double mean_plaquette(const Sums& action, const Geometry& geometry);
/// As in lattice/gauge_observables.h.
Complex resident_polyakov_loop(const Field& links);

/// Sets one to zero: a field of the algebra or of 18 reals, in the precision of the moving links.
void clear(Field& derivative);

/// sum <- keep sum + factor dW. With open boundaries, a spatial link on one has a single staple in
/// time, which counts twice.
void add_plaquette_derivative(Field& sum, double factor, const Field& links, double keep = 1,
                              bool open = false);

/// to <- exp(time X) from, where the eigenvalues of time X are at most 3 in modulus. The two may be
/// one field. Rounding is kept from leaving SU(3) if `unitary`.
void exponentiate(const Field& exponents, double time, const Field& from, Field& to, bool unitary);
void reunitarize(Field& links);

Kernels moving_link_kernels();

}  // namespace wcg
