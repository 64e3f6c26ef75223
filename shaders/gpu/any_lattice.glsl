// Reads the inputs of a kernel that joins two lattices, each of which has its own layout. Input NAME
// comes as the textures NAME_even and NAME_odd, and is described by NAME_lattice.

#include "gpu/planes.glsl"
#include "gpu/site.glsl"

struct Lattice {
  ivec4 extents;
  // Without ghosts.
  ivec4 own_extents;
  // In sites.
  int row_length;
  int colours;
  bool is_wide;
  int stratum_rows;
  // 1 for a field on the even sites.
  int parities;
};

int parity_at(ivec4 x) { return (x.x + x.y + x.z + x.w) & 1; }

ivec2 site_texel(Lattice lattice, ivec4 x) {
  ivec4 n = lattice.extents;
  ivec2 texel = ivec2((x.x + n.x * x.y) >> 1, x.z + n.z * x.w);
  int natural_length = n.x / 2 * n.y;
  if (lattice.row_length == natural_length) return texel;
  return in_rows(texel.x + natural_length * texel.y, lattice.row_length);
}

ivec3 place_on(Lattice lattice, ivec2 site, int element, int colour, int chirality) {
  if (lattice.is_wide) return ivec3(site.x * lattice.colours + colour, 2 * site.y + chirality, element);
  return place_in_strata(site, 2 * (lattice.colours * element + colour) + chirality, lattice.stratum_rows);
}

real4 plane_on(sampler2DArray field, Lattice lattice, ivec2 site, int element, int colour, int chirality) {
  return real4(texelFetch(field, place_on(lattice, site, element, colour, chirality), 0));
}

#ifdef DOUBLE_MATH  // No field of doubles is wide.
real4 plane_on(usampler2DArray field, Lattice lattice, ivec2 site, int element, int colour, int chirality) {
  int layer = 4 * (lattice.colours * element + colour) + 2 * chirality;
  return real4(from_bits(texelFetch(field, place_in_strata(site, layer, lattice.stratum_rows), 0)),
               from_bits(texelFetch(field, place_in_strata(site, layer + 1, lattice.stratum_rows), 0)));
}
#endif

// The two spins of one colour and chirality. `site` is from site_texel().
#define READ(name, odd, site, element, colour, chirality) ((odd) == 0 ? plane_on(name##_even, name##_lattice, site, element, colour, chirality) : plane_on(name##_odd, name##_lattice, site, element, colour, chirality))
