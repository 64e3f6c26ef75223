// M = 1 - kappa H

#include "gpu/operators/wilson_hopping.glsl"

Vector diagonal(Site site, Vector v) { return v; }
Vector inverse_diagonal(Site site, Vector v) { return v; }
