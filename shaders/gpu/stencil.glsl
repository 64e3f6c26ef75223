// One parity's row of a Dirac operator M = A + B, where A acts within a site and B joins opposite
// parities. An operator's file, which comes before this one, defines
//   hopping(site, source)          B neighbours / hopping_factor
//   diagonal(site, v)              A v
//   inverse_diagonal(site, v)      A^-1 v

#define HAS_STENCIL

// That of B times the scale of the stored links, with its sign turned under SOLVE_ROW.
uniform real hopping_factor;

// A local + B neighbours or, under SOLVE_ROW, A^-1 (local - B neighbours).
Vector stencil(Site site, int source) {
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
