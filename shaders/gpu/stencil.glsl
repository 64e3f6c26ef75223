// One parity's row of a Dirac operator M = A + B, where A acts within a site and B joins opposite
// parities. An operator's file, which comes before this one, defines
//   hopping(site, source)          B neighbours / hopping_factor
//   diagonal(site, v)              A v
//   inverse_diagonal(site, v)      A^-1 v

#define HAS_STENCIL

// That of B times the scale of the stored links, with its sign turned under SOLVE_ROW.
uniform real hopping_factor;

// A local + B neighbours or, under SOLVE_ROW, A^-1 (local - B neighbours).
Vector row(Site site, int source) {
  Vector v = times(hopping_factor, hopping(site, source));
#if defined(local) && defined(SOLVE_ROW)
  v = add_times(v, one, local(site.texel, source));
#elif defined(local)
  v = add_times(v, one, diagonal(site, unscaled(local(site.texel, source))));
#endif
#ifdef SOLVE_ROW
  v = inverse_diagonal(site, v);
#endif
  return v;
}

#ifdef WHOLE_LATTICE

// Of the upper and the lower spins, which makes 1, gamma5 or a chiral projector.
uniform real upper_weight;
uniform real lower_weight;

// Slices are the even and the odd sites in turn. The parity is a constant within each branch, so
// that its choice of textures costs nothing.
Vector stencil(ivec2 texel, int source) {
  Vector v;
  if ((source & 1) == 0) {
    parity = 0;
    v = row(site_at(texel), source);
  } else {
    parity = 1;
    v = row(site_at(texel), source);
  }
  EACH_PLANE v.plane[p] *= p % 2 == 0 ? upper_weight : lower_weight;
  return v;
}

#else

Vector stencil(ivec2 texel, int source) { return row(site_at(texel), source); }

#endif
