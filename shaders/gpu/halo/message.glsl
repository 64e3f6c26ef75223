// What a rank sends or receives: SITE_TEXELS texels for each site, slice by slice, filling the rows
// of one integer layer. A vector travels in the precision of the arithmetic, and under PROJECTED
// only as the half that the hopping term will use.

#include "gpu/planes.glsl"

// Of the field's sites; or -1 if its slices are the even and the odd ones in turn.
uniform int field_parity;

int parity_of(int slice) { return field_parity < 0 ? slice & 1 : field_parity; }

ivec3 place_in_rows(int n, int layer) { return ivec3(n % MESSAGE_WIDTH, n / MESSAGE_WIDTH, layer); }

#define SLICE_TEXELS (SITE_TEXELS / FIELD_SLICES)
