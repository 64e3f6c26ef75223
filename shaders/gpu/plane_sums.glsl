// Sums one plane of a field over x and y, weighted by step_x^x step_y^y. The texels of a row are for
// each plane, then for each z; a row is a time slice.
//   reads `even_sites` and `odd_sites`; writes `sums`

#include "gpu/planes.glsl"
#include "gpu/site.glsl"

// The rank's own extents in x and y, and the field's planes.
uniform ivec4 counts;
uniform complex step_x;
uniform complex step_y;

void kernel(ivec2 texel, int slice) {
  int plane = remainder(texel.x, counts.z);
  int z = quotient(texel.x, counts.z);
  // By Horner's rule, in x and then in y.
  real4 sum = real4(0);
  for (int y = counts.y - 1; y >= 0; --y) {
    int first = half_strides.y * y + half_strides.z * z + half_strides.w * texel.y;
    bool starts_odd = ((y + z + texel.y) & 1) == 1;
    real4 line = real4(0);
    for (int pair = counts.x / 2 - 1; pair >= 0; --pair) {
      ivec2 place = in_rows(first + pair, ROW_LENGTH);
      real4 even = read_plane(even_sites, place, plane);
      real4 odd = read_plane(odd_sites, place, plane);
      line = add_times(starts_odd ? even : odd, step_x, line);
      line = add_times(starts_odd ? odd : even, step_x, line);
    }
    sum = add_times(line, step_y, sum);
  }
  WRITE_REALS(sums, 0, sum);
}
