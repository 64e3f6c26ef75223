// The sum of the basis vectors on each aggregate, with the components of a coarse vector as their
// weights. Under COLUMN it is a single one of them on a class of aggregates, and zero elsewhere.
//   reads `basis` and `coarse`; writes `fine`

#include "solvers/multigrid/aggregates.glsl"

// A fine texel has on a wide canvas one plane of each source, and else every plane of one source
// or of all.
#ifdef SITE_WIDTH
const int fine_colours = SITE_WIDTH, own_planes = 1, own_chiralities = 1;
#define FIRST_PLANE plane_at(texel)
#else
const int fine_colours = COMPONENTS / 4, own_planes = 2 * fine_colours, own_chiralities = 2;
#define FIRST_PLANE 0
#endif
const int own_sources = PLANES / own_planes;

// Of the coarse vector: the component to take, or without COLUMN how many colours there are.
uniform real count;

real4 sums[PLANES];

#ifdef COLUMN

void add_vectors(sampler2DArray basis, ivec2 site, ivec4 aggregate, int first_plane, int slice) {
  int column = int(count);
  for (int p = 0; p < PLANES; ++p) {
    int plane = first_plane + p;
    int element = (column & 1) * fine_colours + (plane >> 1);
    if (is_in_class(aggregate) && (plane & 1) == ((column >> 1) & 1))
      sums[p] = plane_on(basis, basis_lattice, site, element, column >> 2, plane & 1);
  }
}

#else

void add_pair(sampler2DArray basis, ivec2 site, ivec4 aggregate, int first_plane, int slice, int m) {
  ivec2 coarse_site = site_texel(coarse_lattice, aggregate);
  real4 weights[own_sources * own_chiralities];
  for (int n = 0; n < own_sources * own_chiralities; ++n) {
    int chirality = (first_plane + n % own_chiralities) & 1;
    weights[n] = READ(coarse, parity_at(aggregate), coarse_site, slice + n / own_chiralities, m, chirality);
  }
  for (int p = 0; p < own_planes; ++p) {
    int plane = first_plane + p;
    real4 first = plane_on(basis, basis_lattice, site, plane >> 1, m, plane & 1);
    real4 second = plane_on(basis, basis_lattice, site, fine_colours + (plane >> 1), m, plane & 1);
    for (int s = 0; s < own_sources; ++s) {
      real4 pair = weights[s * own_chiralities + p % own_chiralities];
      sums[s * own_planes + p] = add_times(add_times(sums[s * own_planes + p], pair.xy, first), pair.zw, second);
    }
  }
}

// Pairs of vectors that lie side by side come from memory together, so one turn takes several.
const int pairs_in_turn = coarse_lattice.colours % 4 == 0 && own_sources == 1 ? 4 : 2 - coarse_lattice.colours % 2;

void add_vectors(sampler2DArray basis, ivec2 site, ivec4 aggregate, int first_plane, int slice) {
  for (int m = 0; m < int(count); m += pairs_in_turn) {
    for (int i = 0; i < pairs_in_turn; ++i) add_pair(basis, site, aggregate, first_plane, slice, m + i);
  }
}

#endif

void kernel(ivec2 texel, int slice) {
  ivec4 x = site_at(texel).x;
  ivec2 site = site_texel(basis_lattice, x);
  ivec4 aggregate = aggregate_of(x, basis_lattice.own_extents);
  for (int p = 0; p < PLANES; ++p) sums[p] = real4(0);
  if (parity == 0) {
    add_vectors(basis_even, site, aggregate, FIRST_PLANE, slice);
  } else {
    add_vectors(basis_odd, site, aggregate, FIRST_PLANE, slice);
  }
  for (int p = 0; p < PLANES; ++p) WRITE_REALS(fine, p, sums[p]);
}
